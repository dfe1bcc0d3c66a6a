"""Experiments on a user's own table of sequences."""
