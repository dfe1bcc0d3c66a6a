"""The version of srnlab. docs/development.md says how to make a release."""

VERSION = "1.0.0"
