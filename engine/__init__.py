"""The rules of every game. Pure: no I/O, clock, Discord or pictures."""
