"""Keeping the bot and its database well on a host: backups, health, logs and retention."""
