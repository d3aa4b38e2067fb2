cimport cython
from j48py.kernels.base.arrays cimport Index, Matrix, ReadDoubles, ReadInts, ReadMatrix


@cython.final
cdef class Sample:
    cdef ReadMatrix values
    cdef Index class_index, num_classes, size
    cdef ReadInts rows
    cdef ReadDoubles weights


@cython.final
cdef class Scores:
    cdef Sample sample
    cdef Matrix table  # classes by rows
    cdef Matrix work  # the same, with two spare lines


cdef double class_of(Sample sample, Index i) noexcept nogil
cdef void put_line(Sample sample, Index column, double intercept, double slope, Matrix out, Index label) noexcept nogil
cdef void add_centred(Matrix work, Matrix table) noexcept nogil
cdef void softmax(Matrix table, Matrix out) noexcept nogil
