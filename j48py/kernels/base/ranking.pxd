from j48py.kernels.base.arrays cimport Doubles, Longs


cdef void pack(Doubles values, Longs bits, Longs order) noexcept nogil
cdef bint settle(Doubles values, Longs order, Doubles in_order) noexcept nogil
