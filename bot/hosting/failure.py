"""The error that ends a `backlot` command."""


class Failure(Exception):
    """A command cannot go on. The message is one line that says what to do."""
