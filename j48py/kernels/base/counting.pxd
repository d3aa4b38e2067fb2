cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Long, Longs


@cython.final
cdef class CountingSort:
    cdef object found_array
    cdef Doubles found
    cdef Longs found_bits, keys, next_entry
    cdef Ints bucket_of_row
    cdef Index most, mask
    cdef Index rank(self, Doubles values, Longs bits, Longs entries) except -2 nogil
    cdef Index _bucket(self, Long key) noexcept nogil
