"""Limits on one input, set well above a long novel or a textbook."""

MAX_TEXT_CHARACTERS = 20_000_000
"""The text of one document, or one row of a table."""
MAX_FILE_BYTES = 500_000_000
"""A DOCX, EPUB, PDF or XLSX file, most of which can be pictures. Streamed tables have no limit."""
MAX_UNPACKED_BYTES = 200_000_000
"""What is parsed at once: a text, HTML or JSON file, or the markup in a DOCX, EPUB or XLSX."""
MAX_TAGS = 4_000_000
"""Opening and closing tags of one document, which cost far more memory than their bytes."""
MAX_NESTING = 1_000
MAX_PAGES = 5_000
# The Markdown parser recurses, and takes about a kilobyte for each line.
MAX_MARKDOWN_NESTING = 100
MAX_MARKDOWN_LINES = 500_000
