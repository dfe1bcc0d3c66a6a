"""The files in `data/`: their formats, their checksums, and finding them by name."""
