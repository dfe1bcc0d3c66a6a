"""One package for each replicated paper. They do not import each other."""
