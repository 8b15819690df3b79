"""A film as a screenplay to keep: its elements, and the two formats that they are written in."""
