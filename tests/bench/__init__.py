"""`bench`: the built games against their baselines, in turn, in one run."""
