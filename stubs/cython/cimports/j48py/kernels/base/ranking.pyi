from j48py.kernels.base.ranking import *  # noqa: F403
