cimport cython
from j48py.kernels.base.arrays cimport Bytes, Index, Long


@cython.final
cdef class Letters:
    cdef Bytes chars
    cdef Index used
    cdef int add(self, bytes piece) except -1
    cdef str text(self)
    cdef bint add_fixed(self, double x, Index decimals) except -1
    cdef int add_digits(self, Long digits, Index decimals) except -1
