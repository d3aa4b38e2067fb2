from j48py.kernels.forest.chain import *  # noqa: F403
