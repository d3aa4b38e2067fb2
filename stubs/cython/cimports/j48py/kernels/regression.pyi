from j48py.kernels.regression import *  # noqa: F403
