cimport cython
from j48py.kernels.base.arrays cimport Index, Longs
from j48py.kernels.rows.bags cimport Bags
from j48py.kernels.rows.rows cimport Rows


@cython.final
@cython.no_gc
cdef class Division:
    cdef Rows rows
    cdef Bags known
    cdef Division following
    cdef Index attribute, num_branches, first
    cdef double limit
    cdef bint is_done
    cdef void _run(self, Longs starts) noexcept nogil


cdef list divide_together(list[Rows] batch, list tests, type kind)
