"""Limits on one input, set well above a long novel or a textbook."""

MAX_TEXT_CHARACTERS = 20_000_000
