from j48py.kernels.text.decimals import *  # noqa: F403
