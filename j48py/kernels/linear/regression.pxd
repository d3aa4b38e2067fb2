cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints
from j48py.kernels.linear.cholesky cimport NormalEquations
from j48py.kernels.base.pace cimport Pace


@cython.final
cdef class Regression:
    cdef Doubles cells, weights, block, means, running, deviations, coefficients, drop_figures
    cdef Ints columns, drop_columns
    cdef Index num_rows, width, num_drops, num_collinear, selection
    cdef bint eliminate_collinear
    cdef double ridge, intercept, squared_error
    cdef NormalEquations equations
    cdef Pace pace
    cdef int fit(self, Index num_rows, Index num_columns) except -1 nogil
    cdef tuple model(self, double offset)
    cdef list drops(self)
    cdef void _measure(self) noexcept nogil
    cdef int _form_equations(self) except -1 nogil
    cdef int _solve(self) except -1 nogil
    cdef double _error(self) except? -1 nogil
    cdef double _strength(self, Index place) noexcept nogil
    cdef void _note_drop(self, Index column, double figure) noexcept nogil
    cdef int _drop_collinear(self) except -1 nogil
    cdef int _select(self) except -1 nogil
    cdef Index _weakest(self) noexcept nogil
    cdef Index _least_missed(self, double full_error, Index freedom) except -1 nogil
    cdef double _score(self, double error, double full_error, Index freedom) noexcept nogil
