"""Simple recurrent networks and their training. Knows no paper."""
