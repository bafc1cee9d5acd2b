"""The `readlevel` command."""
