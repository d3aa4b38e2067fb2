from j48py.kernels.base.arrays cimport Index
from j48py.kernels.rows.partition cimport Lists, Store, Workspace

cdef void sort_as_weka(Workspace work, Lists lists, Index first, Index size, bint in_turn) noexcept nogil
cdef void adopt_last_order(Workspace work, Store store, Index start, Lists lists, Index first, Index size) noexcept nogil
