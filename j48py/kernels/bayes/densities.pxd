cdef double cell_of(double value, double precision) noexcept nogil
