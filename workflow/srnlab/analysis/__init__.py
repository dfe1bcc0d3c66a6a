"""Analyses that suit any network: pure functions from networks to tidy tables."""
