from j48py.kernels.sort_chain import *  # noqa: F403
