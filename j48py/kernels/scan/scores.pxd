cimport cython
from j48py.kernels.base.arrays cimport Index
from j48py.kernels.rows.bags cimport Chunk


@cython.final
@cython.no_gc
cdef class Scores:
    cdef Chunk chunk
    cdef Index start, end
    cdef void add(self, Index attribute, double gain, double gain_ratio) noexcept
