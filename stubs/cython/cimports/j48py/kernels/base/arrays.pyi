from j48py.kernels.base.arrays import *  # noqa: F403
