cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Longs, Matrix, ReadDoubles


@cython.final
cdef class CutFinder:
    cdef Ints classes, block_ends
    cdef ReadDoubles weights
    cdef Matrix sums, best_sums, last_weight, last_term
    cdef Doubles known, floors, whole_terms
    cdef double best
    cdef double entropy(self) noexcept nogil
    cdef double side_entropy(self, Matrix sums, Index side) noexcept nogil
    cdef Index search(self, Longs entries, Index start, Index end) noexcept nogil
    cdef void keep(self, double cost) noexcept nogil
    cdef double _survey(self, Longs entries, Index start, Index end) noexcept nogil
    cdef double _term(self, Index side, Index label, double weight) noexcept nogil
    cdef double _mass(self, Matrix sums, Index side) noexcept nogil
    cdef void _move_left(self, Index row) noexcept nogil
