"""Builds the bundled models; `python -m benchmarks.bundled` runs every stage."""
