from j48py.kernels.scan.scores import *  # noqa: F403
