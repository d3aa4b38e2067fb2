cimport cython
from j48py.kernels.base.arrays cimport Index, Longs
from j48py.kernels.base.entries cimport position_of
from j48py.kernels.rows.partition cimport Lists, Store, Workspace
from j48py.kernels.rows.table cimport Table


@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Rows:
    cdef readonly Table table
    cdef readonly Index size
    cdef public object scored
    cdef public bint kept
    cdef Workspace work
    cdef Store store
    cdef Lists lists, nonzeros
    cdef object counted
    cdef Index start, list_start, serial, bag
    cdef bint is_divided, is_resorted
    cdef void _begin(self, Workspace work, Store store, Index start, Index size) noexcept
    cpdef drop_lists(self)
    cdef int ensure_lists(self) except -1
    cdef void resort(self) noexcept nogil
    cpdef sort(self)
    cdef bint is_constant(self, Index slot) noexcept nogil
    cdef Index end_of_known(self, Index slot) noexcept nogil
    cdef Index list_met_by(self, Index attribute) noexcept nogil
    cdef inline Index position_in(self, Index slot, Index i) noexcept nogil:
        return i if slot < 0 else position_of(self.lists.entries[slot, self.list_start + i])
    cdef list _listed(self, Index slot)
    cdef Index assign(self, object test) except -1
    cdef double value_at(self, Index position, Index attribute) noexcept nogil
    cdef Index find_sides(self, Index attribute, double limit, bint is_mapped) noexcept nogil
    cdef bint divides_in_place(self) noexcept
    cdef list divide(self, Index num_branches, Index missing)
    cdef list sons(self, Store store, Index start, Lists lists, Index list_start, Longs offsets)
    cdef void move(self, Store store, Index start, Lists lists, Index list_start) noexcept nogil


cdef Rows new_rows(Workspace work, Store store, Index start, Index size)
