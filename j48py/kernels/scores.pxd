cimport cython
from j48py.kernels.arrays cimport Index
from j48py.kernels.bags cimport Chunk


@cython.final
@cython.no_gc
cdef class Scores:
    cdef Chunk chunk
    cdef Index start, end
    cdef void add(self, Index attribute, double gain, double gain_ratio) noexcept
