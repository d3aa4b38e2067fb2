cdef class Watched:
    cdef bint _is_watched
