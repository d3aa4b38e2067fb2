from j48py.kernels.base.arrays cimport Bytes, Doubles, Index, Int, Long, LongMatrix, ReadDoubles, Unsigned

cdef class CellReader:
    cdef object convert
    cdef list texts
    cdef LongMatrix keys
    cdef Doubles remembered, letters
    cdef ReadDoubles heads, tails
    cdef Index size, mask
    cdef public Bytes numeric
    cdef public Index position, count
    cdef readonly Index width
    cdef double number
    cdef Int mark

    cdef Index scan_number(self, bytes text, Index start, Int point) except -1
    cdef Index finish_number(self, bytes text, Index start, Index end, Unsigned digits, Long exponent) except -1
    cdef double scale(self, Unsigned digits, Long exponent, bint is_cut) noexcept
    cdef bint recall(self, bytes text, Index column, Index start, Index end) except -1
    cdef double look_up(self, bytes text, Index column, Index start, Index end) except? -2
    cdef int remember(self, bytes cell, Index column, double value) except -1
    cdef Index find(self, Long key, Index column) noexcept
    cdef int grow(self) except -1
