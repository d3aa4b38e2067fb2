"""The kernels' types, as Python sees them; arrays.pxd has their C meaning.

Arrays are contiguous, except for a ReadColumn. Those named Read… also take read-only arrays.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Index: TypeAlias = int
Int: TypeAlias = int
Long: TypeAlias = int
Unsigned: TypeAlias = int

Doubles: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = Doubles
Ints: TypeAlias = NDArray[np.int32]
IntMatrix: TypeAlias = Ints
Longs: TypeAlias = NDArray[np.int64]
LongMatrix: TypeAlias = Longs
Bytes: TypeAlias = NDArray[np.uint8]

ReadDoubles: TypeAlias = Doubles
ReadColumn: TypeAlias = Doubles
ReadMatrix: TypeAlias = Doubles
ReadInts: TypeAlias = Ints
ReadIntMatrix: TypeAlias = Ints
ReadLongs: TypeAlias = Longs
ReadBytes: TypeAlias = Bytes
