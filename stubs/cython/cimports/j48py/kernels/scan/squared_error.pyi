from j48py.kernels.scan.squared_error import *  # noqa: F403
