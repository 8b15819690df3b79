"""Tables: the one way that a move takes, from an action to the disk and on to the channel."""
