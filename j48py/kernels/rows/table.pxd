from j48py.kernels.base.arrays cimport Bytes, Doubles, Index, IntMatrix, Ints, Long, LongMatrix, Longs, Matrix, ReadMatrix
from j48py.kernels.base.sort cimport Sorter

cdef enum:
    MISSING_RANK = 0x7FFFFFFF
    POSITION_BITS = 0x7FFFFFFF
    WORTH_RELEASING_GIL = 10000


cdef class Table:
    cdef ReadMatrix values
    cdef readonly Index num_rows, num_attributes, num_numeric, num_nominal
    cdef readonly dict label_counts
    cdef readonly bint has_missing
    cdef public bint keeps_constant_lists
    cdef Ints numeric, nominal, numeric_before, nominal_before, num_distinct, cell_start
    cdef Matrix distinct
    cdef IntMatrix cells
    cdef LongMatrix sorted_entries
    cdef Index most_branches
    cdef Ints side, place, copies, receivers, branch_of_label, spare_rows
    cdef Longs spare_entries, branch_start, branch_fill
    cdef Doubles spare_weights, shares
    cdef object open_store, open_lists
    cdef Index num_made, num_branches, num_receivers, assigned_rows, assigned_attribute, assigned_missing
    cdef double assigned_limit
    cdef bint two_way
    cdef readonly object header
    cdef Bytes is_incomplete
    cdef readonly bint in_wekas_order
    cdef IntMatrix ranks
    cdef Sorter sorter
    cdef void _rank(self, Index slot, Doubles spare, Doubles distinct) noexcept nogil
    cdef double threshold(self, Index slot, Long below, Long above) noexcept nogil
    cdef double strict_threshold(self, Index slot, Long below, Long above) noexcept nogil
