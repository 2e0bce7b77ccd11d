"""Lets `python -m ladder` stand in for `ladder`."""

from ladder.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
