from j48py.kernels.base.random import *  # noqa: F403
