"""From a corpus's tables to figures and sentences."""
