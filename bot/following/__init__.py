"""Spectators who follow a table, and are sent its highlights and its end."""
