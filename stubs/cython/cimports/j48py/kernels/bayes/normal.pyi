from j48py.kernels.bayes.normal import *  # noqa: F403
