"""Named sets of measurements of a passage, and the classic formulas."""
