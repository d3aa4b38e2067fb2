from j48py.kernels.linear.cholesky import *  # noqa: F403
