"""The prompts that a table shows: its game's, and its own for the lobby, votes and seats."""
