"""Running the functions that a config names: those that make corpora, measures and drawings."""
