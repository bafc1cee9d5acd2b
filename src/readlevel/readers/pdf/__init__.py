"""PDF, which holds placed letters and no paragraphs."""
