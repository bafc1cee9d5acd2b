"""Fitting models to labelled texts."""
