cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, LongMatrix, ReadMatrix


@cython.final
cdef class Block:
    cdef Ints rows
    cdef Index used


@cython.final
cdef class M5Table:
    cdef ReadMatrix values
    cdef Index class_index, num_rows, num_columns
    cdef readonly double offset
    cdef readonly Doubles gaps
    cdef bint has_lists
    cdef Ints attributes, row_at, order, has_close_keys
    cdef Doubles class_at
    cdef LongMatrix lists
    cdef Block block
    cdef Block room_for(self, Index count)
