from j48py.kernels.base.sort_chain import *  # noqa: F403
