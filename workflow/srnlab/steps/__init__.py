"""Running one job. A step is a module with a function `run`, which a rule names."""
