"""Measurements and the builders of the bundled models; run each as `python -m benchmarks.NAME`."""
