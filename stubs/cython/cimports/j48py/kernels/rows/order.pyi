from j48py.kernels.rows.order import *  # noqa: F403
