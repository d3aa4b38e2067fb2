from j48py.kernels.base.arrays cimport Doubles, Index
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.entropy_cut cimport CutFinder
from j48py.kernels.scan.scanner cimport Scanner


cdef class StumpScanner(Scanner):
    cdef CutFinder finder
    cdef Doubles known
    cdef Index summed, end
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef void _sum_rows(self, Rows rows, Index attribute, bint apart) noexcept nogil
    cdef void _sum_labels(self, Index slot) noexcept nogil
    cdef void _add(self, Index side, Index position, double weight) noexcept nogil
    cdef double _cost(self) noexcept nogil
