cpdef double normal_below(double z) noexcept nogil
