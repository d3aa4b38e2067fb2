# The C meaning of the names in arrays.py.
ctypedef Py_ssize_t Index
ctypedef int Int
ctypedef long long Long
ctypedef unsigned long long Unsigned

ctypedef double[::1] Doubles
ctypedef double[:, ::1] Matrix
ctypedef int[::1] Ints
ctypedef int[:, ::1] IntMatrix
ctypedef long long[::1] Longs
ctypedef long long[:, ::1] LongMatrix
ctypedef unsigned char[::1] Bytes

ctypedef const double[::1] ReadDoubles
ctypedef const double[:] ReadColumn
ctypedef const double[:, ::1] ReadMatrix
ctypedef const int[::1] ReadInts
ctypedef const int[:, ::1] ReadIntMatrix
ctypedef const long long[::1] ReadLongs
ctypedef const unsigned char[::1] ReadBytes
