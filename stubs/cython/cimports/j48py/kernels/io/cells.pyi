from j48py.kernels.io.cells import *  # noqa: F403
