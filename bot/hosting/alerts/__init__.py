"""Calling for help: alerts to the host's webhook, and requests to their uptime monitor.

Neither uses the bot's connection to Discord or writes to its database, since those may be what
has failed.
"""
