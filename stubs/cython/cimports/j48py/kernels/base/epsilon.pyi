from j48py.kernels.base.epsilon import *  # noqa: F403
