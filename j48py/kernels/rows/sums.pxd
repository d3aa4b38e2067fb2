from j48py.kernels.base.arrays cimport Index
from j48py.kernels.rows.bags cimport Bags
from j48py.kernels.rows.rows cimport Rows

cdef double count_classes(Rows rows) except? -1
cpdef count_known(Rows rows, object test, type kind)
cpdef count_leaf(Rows rows, Bags into)
cdef void count_sides(Rows rows, Index num_bags, Index slot, Index missing) noexcept nogil
cdef Bags reserve(Rows rows, Index num_bags, Bags made)
cdef void copy_counts(Rows rows, Bags into) noexcept nogil
