from j48py.kernels.rows.m5_divide import *  # noqa: F403
