cdef extern from *:
    """
    #define version_of(cls) (((PyTypeObject *) (cls))->tp_version_tag)
    """
    unsigned int version_of(type cls)
