from j48py.kernels.base.arrays cimport Doubles, Index, Matrix
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.cuts cimport GainCutter
from j48py.kernels.scan.scanner cimport Scanner


cdef class GainScanner(Scanner):
    cdef GainCutter cuts
    cdef object alike
    cdef Matrix least
    cdef Doubles bits, gaps
    cdef double min_num_obj, total_term, entropy
    cdef bint binary, pays
    cdef int follow(self, object split, list[Rows] batch, Index only) except -1
    cdef bint give_cut(self, object split, object midpoint) except -1
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef double value_of(self, Index slot, Index rank) noexcept nogil
    cdef void note_search(self, Rows rows, Index attribute, Index slot, double known) noexcept nogil
    cdef double known_weights(self, Rows rows, Index slot) noexcept nogil
    cdef void note_threshold(self, Index attribute, double gain, double left, double known) noexcept nogil
    cdef void note_test(self, Index attribute, double gain, double bag_terms, double known) noexcept nogil
    cdef void _try_label(self, Index attribute, Index value, Index cell, double bag, double known) noexcept nogil
    cdef double _gain(self, double after, double known) noexcept nogil
    cdef double _ratio(self, double gain, double bag_terms, double known) noexcept nogil
