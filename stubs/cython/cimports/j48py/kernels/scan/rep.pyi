from j48py.kernels.scan.rep import *  # noqa: F403
