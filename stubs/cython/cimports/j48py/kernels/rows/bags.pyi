from j48py.kernels.rows.bags import *  # noqa: F403
