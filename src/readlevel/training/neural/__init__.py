"""The papers' neural models (the `train` extra), composed from shared parts."""
