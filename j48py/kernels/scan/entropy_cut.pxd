cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, LongMatrix, ReadDoubles


@cython.final
cdef class CutFinder:
    cdef Ints classes, moved, staying
    cdef ReadDoubles weights
    cdef Doubles sums, best_sums, rough, terms, steps, floors
    cdef Index width, first_cut
    cdef double best, least_total, ceiling, lowest_floor
    cdef bint is_unit
    cdef double entropy(self, Doubles cells, Index first, Index end) noexcept nogil
    cdef int survey(self, LongMatrix entries, Index slot, Index start, Index end, Index stop, Doubles totals) noexcept nogil
    cdef Index search(self, LongMatrix entries, Index slot, Index start, Index end, double before) noexcept nogil
    cdef bint keep(self, double cost) noexcept nogil
    cdef double _survey_rows(self, LongMatrix entries, Index slot, Index start, Index end) noexcept nogil
    cdef double _survey_blocks(self, LongMatrix entries, Index slot, Index start, Index end) noexcept nogil
    cdef double _term(self, double weight) noexcept nogil
    cdef double _mass(self, Doubles sums, Index side) noexcept nogil
