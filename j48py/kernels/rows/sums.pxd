from j48py.kernels.rows.rows cimport Rows

cdef double count_classes(Rows rows) except? -1
