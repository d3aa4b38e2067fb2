from j48py.kernels.rows.table import *  # noqa: F403
