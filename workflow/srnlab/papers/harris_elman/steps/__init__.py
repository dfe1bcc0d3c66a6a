"""One module for each rule. Only these read and write files."""
