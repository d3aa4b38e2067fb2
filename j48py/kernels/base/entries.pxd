from j48py.kernels.base.arrays cimport Long

cdef enum:
    MISSING_RANK = 0x7FFFFFFF

cdef inline Long rank_of(Long entry) noexcept nogil: return entry >> 32
cdef inline Long position_of(Long entry) noexcept nogil: return entry & 0x7FFFFFFF
cdef inline Long entry_of(Long rank, Long position) noexcept nogil: return rank << 32 | position
