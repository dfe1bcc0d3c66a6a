"""Grids of settings: their cells, and comparisons between them."""
