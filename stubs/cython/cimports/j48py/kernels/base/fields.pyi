from j48py.kernels.base.fields import *  # noqa: F403
