from j48py.kernels.base.arrays cimport Doubles, Index
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.entropy_cut cimport CutFinder
from j48py.kernels.scan.scanner cimport Scanner


cdef class REPScanner(Scanner):
    cdef CutFinder finder
    cdef Doubles shares
    cdef Index total_cell
    cdef double node_entropy
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef Index _cut_by_entropy(self, Rows rows, Index slot, Index end, Index first) noexcept nogil
    cdef Index _cut_by_spread(self, Rows rows, Index slot, Index end, Index first) noexcept nogil
    cdef void _note_gain(self, Index attribute, Index first, Index end) noexcept nogil
    cdef void _sum_branches(self, Index first, Index end) noexcept nogil
    cdef Index _find_shares(self, Index first, Index end) noexcept nogil
    cdef void _share_out(self, Rows rows, Index position, Index first, Index end) noexcept nogil
    cdef double _weight_of(self, Index cell) noexcept nogil


cdef double spread_in(Doubles cells, Index first, Index end) noexcept nogil
