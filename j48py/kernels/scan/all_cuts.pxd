cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Matrix, ReadDoubles
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.gain cimport GainScanner


@cython.final
cdef class Batch:
    cdef object array
    cdef Matrix numbers
    cdef Ints attributes, places
    cdef Index num_bags, used


cdef class TableScanner(GainScanner):
    cdef Batch of_cuts, of_labels, of_many
    cdef object judge
    cdef Doubles left, best_value, best_left
    cdef ReadDoubles values
    cdef bint together
    cdef int follow(self, object split, list[Rows] batch, Index only) except -1
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int finish(self, Rows rows) except -1 nogil
    cdef int _add_cuts(self, Rows rows, Index attribute, Index slot, Batch batch) except -1 nogil
    cdef int _add_labels(self, Rows rows, Index attribute, Index slot, Batch batch) except -1 nogil
    cdef int _judge(self, Rows rows, Batch batch) except -1 nogil
