"""The formats of the files in `data/`."""
