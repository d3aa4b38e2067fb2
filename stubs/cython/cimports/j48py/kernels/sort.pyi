from j48py.kernels.sort import *  # noqa: F403
