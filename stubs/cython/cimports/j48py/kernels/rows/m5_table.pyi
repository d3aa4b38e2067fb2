from j48py.kernels.rows.m5_table import *  # noqa: F403
