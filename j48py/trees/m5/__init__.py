"""M5: model trees, with a linear model in each leaf."""
