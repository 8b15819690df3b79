"""Killing `backlot backup`, `restore` and `erase`, and filling their disk, at each write."""
