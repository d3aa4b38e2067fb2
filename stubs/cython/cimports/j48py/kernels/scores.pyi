from j48py.kernels.scores import *  # noqa: F403
