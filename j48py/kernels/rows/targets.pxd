from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Matrix
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.rows.table cimport Table

cdef enum:
    WEIGHT = 0
    SUM = 1
    SQUARES = 2


cdef class TargetTable(Table):
    cdef Doubles targets, target_at, label_mean
    cdef Matrix sums
    cdef Ints label_order
    cdef double weight, mean, error, noise
    cdef void centre(self, Rows rows) noexcept nogil
    cdef void sum_cells(self, Rows rows) noexcept nogil
    cdef Index order_labels(self, Index slot) noexcept nogil
    cdef tuple describe(self, Rows rows, Index attribute, double reduction, Index at, double share)
