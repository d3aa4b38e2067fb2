from j48py.kernels.rows.classes import *  # noqa: F403
