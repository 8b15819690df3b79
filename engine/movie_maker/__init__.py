"""Movie Maker (Parker / Palitoy, 1968). The rules and rulings are in docs/movie-maker.md."""

from engine.movie_maker.edition import Edition
from engine.movie_maker.greedy import Greedy
from engine.movie_maker.rules import MovieMaker, MovieMakerV1
from engine.movie_maker.state import Goods, Options, View
from engine.movie_maker.strong import Strong

__all__ = ["Edition", "Goods", "Greedy", "MovieMaker", "MovieMakerV1", "Options", "Strong", "View"]
