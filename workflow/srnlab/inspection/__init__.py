"""Questions about a cache, answered as tables. The command line only prints them."""
