from j48py.kernels.base.sort import *  # noqa: F403
