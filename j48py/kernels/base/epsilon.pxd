# The C meaning of epsilon.py: a literal, which the compiler can fold.
cdef extern from *:
    const double EPSILON "1e-6"
