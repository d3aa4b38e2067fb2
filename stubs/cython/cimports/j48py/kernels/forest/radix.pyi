from j48py.kernels.forest.radix import *  # noqa: F403
