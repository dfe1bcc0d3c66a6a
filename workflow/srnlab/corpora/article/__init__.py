"""The figures of a paper of the user's own."""
