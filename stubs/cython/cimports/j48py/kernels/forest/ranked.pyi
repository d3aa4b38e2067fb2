from j48py.kernels.forest.ranked import *  # noqa: F403
