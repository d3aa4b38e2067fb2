from j48py.kernels.bayes.densities import *  # noqa: F403
