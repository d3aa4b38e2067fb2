cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Longs, Matrix

ctypedef float Single
ctypedef float[:, ::1] Singles


@cython.final
cdef class Screen:
    cdef Singles x, factors, sums
    cdef Doubles most
    cdef Longs listed
    cdef Index shortlist(self, Matrix factors, double total, double spread) noexcept nogil
