"""The content of the games, and the code that loads it."""
