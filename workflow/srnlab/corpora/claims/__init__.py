"""The claims that a user states of a corpus, and their verdicts."""
