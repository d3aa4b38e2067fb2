from j48py.kernels.base.entries import *  # noqa: F403
