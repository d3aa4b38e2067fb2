from j48py.kernels.base.watched import *  # noqa: F403
