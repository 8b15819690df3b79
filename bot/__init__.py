"""The bot: command line, store, table service and Discord commands."""
