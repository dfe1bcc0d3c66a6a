"""From a corpus's networks to its tables."""
