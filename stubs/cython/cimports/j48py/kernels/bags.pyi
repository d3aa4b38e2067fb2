from j48py.kernels.bags import *  # noqa: F403
