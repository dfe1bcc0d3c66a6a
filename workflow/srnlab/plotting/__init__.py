"""One style for all figures, and the kinds of chart that they share."""
