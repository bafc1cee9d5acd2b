"""Scoring streams of documents on many cores or machines."""
