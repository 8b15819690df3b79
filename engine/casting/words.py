"""Casting's money as a player reads it."""


def dollars(millions: int) -> str:
    """
    >>> dollars(3), dollars(0)
    ('$3m', '$0')
    """
    return f"${millions}m" if millions else "$0"
