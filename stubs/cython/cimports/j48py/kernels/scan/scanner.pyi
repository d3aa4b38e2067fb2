from j48py.kernels.scan.scanner import *  # noqa: F403
