"""The figures. They draw saved tables and compute nothing."""
