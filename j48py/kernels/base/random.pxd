cimport cython
from j48py.kernels.base.arrays cimport Index, Long, Unsigned


@cython.final
cdef class Random:
    cdef Unsigned state
    cdef Long _bits(self, Index count) noexcept nogil
    cdef Long below(self, Long bound) noexcept nogil
    cpdef double next_double(self)
