from j48py.kernels.scan.entropy_cut import *  # noqa: F403
