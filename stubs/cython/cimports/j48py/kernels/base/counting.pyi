from j48py.kernels.base.counting import *  # noqa: F403
