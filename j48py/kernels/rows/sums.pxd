from j48py.kernels.rows.bags cimport Bags
from j48py.kernels.rows.rows cimport Rows

cdef double count_classes(Rows rows) except? -1
cpdef count_known(Rows rows, object test, type kind)
cpdef count_leaf(Rows rows, Bags into)
