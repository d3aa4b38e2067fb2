from j48py.kernels.rows.rows import *  # noqa: F403
