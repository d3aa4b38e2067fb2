from j48py.kernels.classes import *  # noqa: F403
