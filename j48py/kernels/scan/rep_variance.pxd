from j48py.kernels.base.arrays cimport Index
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.rep cimport REPScanner


cdef class VarianceScanner(REPScanner):
    cdef Index find_cut(self, Rows rows, Index slot, Index end, Index first) noexcept nogil
    cdef double gain_of(self, Index first, Index branches, bint whole) noexcept nogil
