from j48py.kernels.base.arrays cimport Doubles, Index, Ints
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.rep cimport REPScanner


cdef class EntropyScanner(REPScanner):
    cdef Doubles x_log_x, sides, rough, moved, terms
    cdef Ints moved_count, known_count
    cdef double good_enough
    cdef Index find_cut(self, Rows rows, Index slot, Index end, Index first) noexcept nogil
    cdef double gain_of(self, Index first, Index branches, bint whole) noexcept nogil
    cdef Index _screen(self, Rows rows, Index slot, Index end) noexcept nogil
    cdef double _term(self, double weight, bint whole) noexcept nogil
    cdef double _entropy_of_classes(self, Doubles cells, Index first, Index branches, bint whole) noexcept nogil
    cdef double _entropy_in_branches(self, Doubles cells, Index first, Index branches, bint whole) noexcept nogil
