"""Analyses beyond the paper, which ask whether its evidence carries its conclusions."""
