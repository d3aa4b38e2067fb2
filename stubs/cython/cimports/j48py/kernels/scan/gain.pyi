from j48py.kernels.scan.gain import *  # noqa: F403
