cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index
from j48py.kernels.base.watched cimport Watched


@cython.final
@cython.no_gc
cdef class Chunk:
    cdef Doubles numbers
    cdef Index used


cdef class Bags(Watched):
    cdef Chunk chunk
    cdef Index start, margin, width
    cdef public object total
    cdef object table_list, bag_list, class_list
    cdef list _listed(self, Index start, Index count, Index step)
    cdef Bags view(self, Index start)
    cdef Bags with_total(self)
    cdef double become(self, Bags table, Index index) except? -1
    cdef Index heaviest(self) except -1
    cdef double errors(self) except? -1
    cdef double weight_of(self, Index label) except? -1
