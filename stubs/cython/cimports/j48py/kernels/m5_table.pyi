from j48py.kernels.m5_table import *  # noqa: F403
