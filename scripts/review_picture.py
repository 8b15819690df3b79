"""Draw the manual's picture of a review. `scripts/pictures.sh` runs this, with an export."""

import sys
from pathlib import Path

from bot.game import Words
from bot.movie_maker.game_review.chart import odds_chart
from bot.movie_maker.game_review.estimates import ESTIMATED
from data.movie_maker import fitted_odds
from engine.core.export import Export, replay
from engine.core.phrases import ENGLISH
from engine.core.standings import standings
from engine.movie_maker import MovieMaker
from engine.movie_maker.analysis import analyse
from renders.movie_maker.odds import draw_odds

TARGET = Path(__file__).parent.parent / "docs" / "pictures" / "review.png"

if __name__ == "__main__":
    export = Export.model_validate_json(Path(sys.argv[1]).read_bytes())
    rules = MovieMaker.load(export.edition, export.options)
    *_, record = replay(export, rules)
    words = Words(export.players, standings=standings(rules, record.view()))
    chart = odds_chart(record.view(), words, analyse(fitted_odds(), record), [ESTIMATED])
    TARGET.write_bytes(draw_odds(ENGLISH, chart).png)
