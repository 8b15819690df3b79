"""Seasons: sign-ups, draws and standings, on top of tables."""
