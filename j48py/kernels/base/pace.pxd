cimport cython
from j48py.kernels.base.arrays cimport Index


@cython.final
cdef class Pace:
    cdef Index steps
    cdef int spend(self, Index steps) except -1 nogil
