cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, IntMatrix, Ints, Longs


@cython.final
cdef class RankedTable:
    cdef readonly Index num_rows, num_classes, class_index, most_labels
    cdef readonly bint has_missing
    cdef IntMatrix ranks
    cdef unsigned char[:, ::1] byte_ranks
    cdef Ints num_levels, is_nominal, labels
    cdef Longs first_level
    cdef Doubles levels, targets
    cdef inline void _put(self, Index attribute, Index row, Index rank) noexcept nogil
    cdef double threshold(self, Index attribute, Index lower, Index upper) noexcept nogil
