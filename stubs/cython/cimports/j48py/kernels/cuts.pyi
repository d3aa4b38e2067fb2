from j48py.kernels.cuts import *  # noqa: F403
