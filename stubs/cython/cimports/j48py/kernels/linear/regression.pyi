from j48py.kernels.linear.regression import *  # noqa: F403
