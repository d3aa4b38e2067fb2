from j48py.kernels.forest.grower import *  # noqa: F403
