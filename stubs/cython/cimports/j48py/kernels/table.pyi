from j48py.kernels.table import *  # noqa: F403
