cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Long, Longs, Matrix
from j48py.kernels.rows.rows cimport Rows


@cython.final
cdef class GainCutter:
    cdef Matrix distinct
    cdef Ints near_ranks
    cdef Doubles phi, gaps
    cdef Longs whole_phi, steps, sides, first_step, next_step, stale
    cdef double scale, total, drop, left_weight
    cdef Index present, prepared, at, num_candidates
    cdef Ints class_at
    cdef Doubles known, left, terms, moved, slopes, bends
    cdef Long can_cut(self, Index slot, Long near, Long below, Long above) noexcept nogil
    cdef void _prepare(self, Index count) noexcept nogil
    cdef void try_whole_cuts(self, Rows rows, Index slot, Index count, double least) noexcept nogil
    cdef void try_weighted_cuts(self, Rows rows, Index slot, Index count, double least, double known) noexcept nogil
    cdef double _renew(self, Index label) noexcept nogil
    cdef double any_phi(self, double weight) noexcept nogil
