"""A table before its game starts: its players, options and edition."""
