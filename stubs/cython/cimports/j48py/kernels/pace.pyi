from j48py.kernels.pace import *  # noqa: F403
