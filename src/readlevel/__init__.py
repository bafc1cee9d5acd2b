"""How hard an English or Chinese text is to read, how sure that is, and why."""
