from j48py.kernels.scan.cuts import *  # noqa: F403
