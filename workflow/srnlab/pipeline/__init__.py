"""What the Snakefile and its rules import."""
