from j48py.kernels.m5_scan import *  # noqa: F403
