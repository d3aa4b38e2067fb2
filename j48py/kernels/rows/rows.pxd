cimport cython
from j48py.kernels.base.arrays cimport Index
from j48py.kernels.rows.partition cimport Lists, Store
from j48py.kernels.rows.table cimport Table


@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Rows:
    cdef readonly Table table
    cdef readonly Index size
    cdef Store store
    cdef Lists lists
    cdef Index start, list_start, serial
    cdef bint is_divided
    cpdef void drop_lists(self)
    cdef int ensure_sorted(self) except -1
    cdef bint is_constant(self, Index slot) noexcept nogil
    cdef Index end_of_known(self, Index slot) noexcept nogil
    cdef Index assign(self, object test) except -1
    cdef list divide(self, Index num_branches, Index missing, bint keep)


cdef Rows new_rows(Table table, Store store, Index start, Index size)
