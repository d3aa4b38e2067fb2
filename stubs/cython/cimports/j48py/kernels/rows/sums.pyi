from j48py.kernels.rows.sums import *  # noqa: F403
