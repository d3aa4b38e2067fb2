cimport cython
from j48py.kernels.arrays cimport Doubles, Index, Ints, LongMatrix
from j48py.kernels.table cimport Table


@cython.final
@cython.no_gc
cdef class Store:
    cdef Ints rows
    cdef Doubles weights


@cython.final
@cython.no_gc
cdef class Lists:
    cdef LongMatrix entries


@cython.final
@cython.no_gc
cdef class Rows:
    cdef readonly Table table
    cdef readonly Index size
    cdef Store store
    cdef Lists lists
    cdef Index start, list_start
    cdef bint is_divided
    cdef int ensure_sorted(self) except -1
    cdef Index assign(self, object test) except -1
    cdef list divide(self, Index num_branches, Index missing, bint keep)


cdef Rows new_rows(Table table, Store store, Index start, Index size)
