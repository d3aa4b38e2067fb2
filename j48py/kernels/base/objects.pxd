cdef extern from *:
    """
    #define version_of(cls) (((PyTypeObject *) (cls))->tp_version_tag)
    #define blank(cls) (((PyTypeObject *) (cls))->tp_alloc((PyTypeObject *) (cls), 0))
    """
    unsigned int version_of(type cls)
    # An object with no field set, of a class that has no compiled base but Watched.
    object blank(type cls)
