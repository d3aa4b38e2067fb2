from j48py.kernels.partition import *  # noqa: F403
