cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Matrix
from j48py.kernels.base.pace cimport Pace
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.rows.table cimport Table

cdef enum:
    GAIN, SCORE, PLACE, BELOW, ABOVE, COUNT, SHARE, NUM_COLUMNS


@cython.final
@cython.no_gc
cdef class Link:
    cdef Rows rows
    cdef Link following


cdef class Scanner:
    cdef Table table
    cdef Matrix found, found_ahead
    cdef Pace pace
    cdef double best, margin, total
    cdef Index scanned, place, width
    cdef bint whole
    cdef Ints class_at, classes, number_of_class
    cdef Doubles target_at, class_total, cells
    cpdef tuple scan(self, Rows rows, double floor, double margin, Index only=*)
    cdef int scan_batch(self, list[Rows] batch, double floor, double margin, Index first, Index end) except -1
    cdef tuple recall(self, Index place, Index first, Index end)
    cdef void _turn_to(self, Index place) noexcept nogil
    cdef int _run_chain(self, Link link, double floor, Index first, Index end) except -1 nogil
    cdef int _run(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int get_ready(self, Rows rows) except -1
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int finish(self, Rows rows) except -1 nogil
    cdef void note(self, Index attribute, double gain, double score) noexcept nogil
    cdef void note_cut(self, Rows rows, Index attribute, Index place) noexcept nogil
    cdef void note_cut_in(self, Rows rows, Index slot, Index attribute, Index place) noexcept nogil
    cdef void gather_classes(self, Rows rows, bint only_present) noexcept nogil
    cdef void gather_targets(self, Rows rows) noexcept nogil
    cdef void clear_cells(self, Index first, Index end) noexcept nogil
    cdef void sum_cells(self, Rows rows, Index first, Index end, Index order) noexcept nogil
