from j48py.kernels.lmt.screen import *  # noqa: F403
