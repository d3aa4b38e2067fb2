from j48py.kernels.lmt.scores import *  # noqa: F403
