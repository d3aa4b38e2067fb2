from j48py.kernels.ranking import *  # noqa: F403
