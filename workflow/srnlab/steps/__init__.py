"""The earlier name of `srnlab.jobs`, by which kinds in other packages may import it."""
