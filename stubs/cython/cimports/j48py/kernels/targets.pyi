from j48py.kernels.targets import *  # noqa: F403
