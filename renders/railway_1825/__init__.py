"""1825's pictures."""
