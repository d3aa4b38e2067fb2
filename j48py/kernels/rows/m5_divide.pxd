cimport cython
from j48py.kernels.base.arrays cimport Index, Ints, Longs
from j48py.kernels.rows.m5_table cimport Block, M5Table


@cython.final
cdef class Divider:
    cdef M5Table table
    cdef Ints places
    cdef Longs spare
    cdef Index assign(self, Index start, Index size, Index attribute, double threshold) noexcept nogil
    cdef void move(self, Index start, Index size, Index left, Block kept, Index kept_at) noexcept nogil
    cdef void _move_list(self, Index column, Index start, Index size, Index left) noexcept nogil
