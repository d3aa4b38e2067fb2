cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, ReadDoubles, ReadInts, ReadMatrix
from j48py.kernels.linear.cholesky cimport NormalEquations
from j48py.kernels.base.pace cimport Pace


@cython.final
cdef class Regression:
    cdef Doubles cells, block, means, running, deviations, coefficients
    cdef ReadDoubles weights
    cdef Index num_rows, width
    cdef double ridge, intercept
    cdef NormalEquations equations
    cdef Pace pace
    cdef int fit(self, ReadMatrix values, ReadDoubles targets, ReadInts rows, ReadInts columns) except -1 nogil
    cpdef int leave_out(self, Index place) except -1 nogil
    cpdef int put_back(self, Index place, Index column) except -1 nogil
    cdef void _measure(self) noexcept nogil
    cdef int _form_equations(self) except -1 nogil
    cdef int _solve(self) except -1 nogil
    cpdef double squared_error(self) except? -1 nogil
    cpdef double strength(self, Index place) noexcept nogil
    cpdef double eliminate(self, double most_strength, double penalty) except? -1 nogil
    cdef Index _extreme(self, double sign) noexcept nogil
