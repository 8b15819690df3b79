"""Practice tables: one person's game against computers, on no server and in no channel.

Such a table takes the same way of a move as any other, but has no clock, posts or result.
"""
