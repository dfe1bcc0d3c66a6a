"""What we add to the replication: controls, further seeds, a sweep and the predictions."""
