from j48py.kernels.base.arrays cimport Index, Long

cpdef str short_fixed(double x, Index decimals)
cdef str pointed(Long digits, Index decimals)
