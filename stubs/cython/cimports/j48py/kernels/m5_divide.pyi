from j48py.kernels.m5_divide import *  # noqa: F403
