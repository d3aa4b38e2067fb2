from j48py.kernels.rivals.gram import *  # noqa: F403
