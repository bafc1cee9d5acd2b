"""From a string to sentences and words, with one module for each language."""
