"""Measures of our own, which the paper does not take. They work on any model."""
