"""Movie Maker on Discord."""

from bot.movie_maker.game import MovieMakerGame

__all__ = ["MovieMakerGame"]
