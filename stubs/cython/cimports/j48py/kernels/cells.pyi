from j48py.kernels.cells import *  # noqa: F403
