"""The articles in examples/, and the verdicts that docs/examples.md prints for them."""
