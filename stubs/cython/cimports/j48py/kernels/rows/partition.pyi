from j48py.kernels.rows.partition import *  # noqa: F403
