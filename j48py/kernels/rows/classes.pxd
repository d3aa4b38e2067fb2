from j48py.kernels.base.arrays cimport Doubles, Index, Ints
from j48py.kernels.rows.bags cimport Chunk
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.rows.table cimport Table


cdef class ClassTable(Table):
    cdef readonly Index num_classes
    cdef readonly bint lacks_classes
    cdef Ints class_of_row
    cdef Doubles counts
    cdef dict leaves
    cdef Chunk chunk


cdef double count_classes(ClassTable table, Rows rows) noexcept
