from j48py.kernels.rows import *  # noqa: F403
