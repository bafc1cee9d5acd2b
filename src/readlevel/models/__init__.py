"""Model folders and the runtimes that score with them."""
