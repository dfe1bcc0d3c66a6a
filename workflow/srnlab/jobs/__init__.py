"""Running one job. A rule names a module, whose function `run` does the work."""
