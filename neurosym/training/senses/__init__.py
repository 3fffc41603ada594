"""Model-labelled senses of real problems: some to learn from, and others to measure with."""
