from j48py.kernels.rows.targets import *  # noqa: F403
