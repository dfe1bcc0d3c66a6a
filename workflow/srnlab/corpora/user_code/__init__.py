"""Running the functions that a config names: those that make corpora, and measures."""
