cimport cython
from j48py.kernels.base.arrays cimport Bytes, Doubles, Index, IntMatrix, Ints, LongMatrix, Matrix, ReadInts, ReadMatrix

cdef enum:
    WORTH_RELEASING_GIL = 10000


@cython.final
cdef class Table:
    cdef readonly object data, draw, header, make_row, label_counts, _nonzeros
    cdef readonly dict _memo
    cdef dict num_labels
    cdef object class_values
    cdef readonly Index num_rows, num_attributes, num_classes, num_numeric, num_nominal, most_labels
    cdef readonly bint has_missing, lacks_classes, is_sorted
    cdef public object observer, many_valued
    cdef bint resorts, keeps_constant_lists
    cdef ReadMatrix values
    cdef Ints numeric, nominal, numeric_before, nominal_before, num_distinct, cell_start, class_of_row
    cdef ReadInts source_row
    cdef Doubles targets
    cdef Matrix distinct
    cdef IntMatrix cells
    cdef LongMatrix sorted_entries
    cdef Bytes is_incomplete
    cdef Index slot_of(self, Index attribute) noexcept nogil
    cdef Index numeric_slot(self, Index attribute) except -1
    cdef int ensure_ranks(self) except -1
    cdef void _rank(self, Index slot, Doubles in_order, Doubles distinct) noexcept nogil
    cdef int _number_cells(self) except -1
    cdef Doubles _in_order(self, Index attribute)
