"""Comparing conditions: the cells of a grid, and the items of a table of stimuli."""
