from j48py.kernels.cholesky import *  # noqa: F403
