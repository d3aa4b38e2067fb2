from j48py.kernels.base.pace import *  # noqa: F403
