"""From a text and a model to an assessment."""
