"""What we add to the replication: further seeds, and other ways of training."""
