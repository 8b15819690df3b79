"""Reading a table's log: replaying it, putting it into words, and exporting it."""
