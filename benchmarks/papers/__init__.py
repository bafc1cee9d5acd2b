"""The two papers' experiments: `python -m benchmarks.papers --help`."""
