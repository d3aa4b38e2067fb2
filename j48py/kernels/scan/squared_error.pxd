from j48py.kernels.base.arrays cimport Doubles, Index, Ints
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.scanner cimport Scanner


cdef class MeanScanner(Scanner):
    cdef public double least
    cdef double mean
    cdef Ints label_order, num_ordered
    cdef Doubles label_mean
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef Index order_labels(self, Index slot) noexcept nogil
    cdef void take(self, Rows rows, Index attribute, Index place, double reduction, double share) noexcept nogil
