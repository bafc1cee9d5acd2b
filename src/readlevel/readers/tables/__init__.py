"""Tables of texts, a row at a time."""
