"""`backlot bench crash`: kill the bot again and again at its work, and see what it has kept."""
