"""What the paper predicts and does not test. Each module has one measure and one rule."""
