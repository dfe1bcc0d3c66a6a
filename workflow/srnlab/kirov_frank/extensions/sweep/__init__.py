"""The paper's claims over a grid of training settings."""
