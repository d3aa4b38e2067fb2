cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index


@cython.final
@cython.no_gc
cdef class Chunk:
    cdef Doubles numbers
    cdef Index used
    cdef Chunk with_room(self, Index size)


@cython.no_gc
cdef class Bags:
    cdef Chunk chunk
    cdef Index start, margin
    cdef readonly Index num_bags, num_classes
    cdef readonly object total, num_incorrect
    cdef list _per_class_per_bag, _per_bag, _per_class
    cdef list _listed(self, Index start)
    cdef Index _heaviest(self) noexcept
    cdef void _lie_at(self, Chunk chunk, Index start, Index margin, Index num_bags, Index num_classes)


cdef Bags new_bags(type kind, Chunk chunk, Index start, Index margin, Index num_bags, Index num_classes)
