from j48py.kernels.densities import *  # noqa: F403
