cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints
from j48py.kernels.base.pace cimport Pace


@cython.final
cdef class NormalEquations:
    cdef Doubles gram, upper, sums, solution
    cdef Ints active
    cdef Index width, count, factored
    cdef double ridge
    cdef Pace pace
    cdef void clear(self, Index num_columns, double ridge) noexcept nogil
    cdef int add_rows(self, Doubles block, Index num_rows) except -1 nogil
    cdef void remove(self, Index place) noexcept nogil
    cdef void insert(self, Index place, Index column) noexcept nogil
    cdef int solve(self) except -1 nogil
    cdef bint _factor_row(self, Index j) noexcept nogil
    cdef void _sum_products(self, Index j, Index first, Index end, Index beyond) noexcept nogil
    cdef void _rotate_out(self, Index place) noexcept nogil
