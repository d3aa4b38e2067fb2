from j48py.kernels.rows.division import *  # noqa: F403
