"""The general learner: any architecture and optimiser, with batches, feedback and truncation."""
