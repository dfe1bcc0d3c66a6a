"""Recall of strings: its tasks, training, idealized machines and measures. Any kind may use it."""
