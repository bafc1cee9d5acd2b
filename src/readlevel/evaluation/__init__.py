"""Metrics, splits and checks on labelled data."""
