"""Everything that rebuilds the shipped weights. Run `python -m training --help`."""
