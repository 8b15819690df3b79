"""What a table decides together. The vote on an undo is opened by `undo`."""
