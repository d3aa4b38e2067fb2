from j48py.kernels.arrays import *  # noqa: F403
