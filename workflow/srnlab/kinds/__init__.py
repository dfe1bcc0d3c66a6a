"""The kinds of study, one folder each. `registry.py` lists them."""
