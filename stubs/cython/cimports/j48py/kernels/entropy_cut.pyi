from j48py.kernels.entropy_cut import *  # noqa: F403
