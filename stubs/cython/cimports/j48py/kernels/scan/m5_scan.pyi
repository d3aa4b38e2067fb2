from j48py.kernels.scan.m5_scan import *  # noqa: F403
