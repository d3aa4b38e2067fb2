cimport cython
from j48py.kernels.base.arrays cimport Bytes, Doubles, Index, Ints, Long, Longs, Matrix, ReadMatrix


@cython.final
cdef class Formula:
    cdef double gamma, offset, exponent
    cdef inline double of(self, double xz, double xx, double zz) noexcept nogil


@cython.final
cdef class Members:
    cdef Ints rows
    cdef Index count
    cdef void update(self, Index row, bint was_member, bint is_member) noexcept nogil


@cython.final
cdef class Gram:
    cdef Formula formula
    cdef ReadMatrix rows
    # The rows again without their zeros, which change no sum.
    cdef Longs starts
    cdef Ints columns
    cdef Doubles cells, squares
    cdef Matrix cache  # the first row's number plus 1, and the value
    cdef Index stride
    cdef Bytes seen
    cdef Ints misses
    cdef Long evaluations
    cdef bint is_finite
    cdef double value(self, Index i, Index j) noexcept nogil
    cdef void values(self, Index i, Members others, Doubles out) noexcept nogil
    cdef inline double _keep(self, Index i, Index j, double product) noexcept nogil
    cdef inline double _dot(self, Index i, Index j) noexcept nogil
