"""Running one job. A rule names the function that does the work."""
