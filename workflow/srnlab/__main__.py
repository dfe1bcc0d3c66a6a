"""`python -m srnlab` is the `srnlab` command."""

from srnlab.cli.main import main

if __name__ == "__main__":
    main()
