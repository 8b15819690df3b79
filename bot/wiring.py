"""Building the services, for the bot and for the commands that work on its database."""

import secrets
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from bot.clock import Clock
from bot.delivery.audiences import Places
from bot.delivery.clicks import Clicks
from bot.delivery.game_pictures import GamePictures
from bot.delivery.render_pool import RenderPool
from bot.following.service import FollowService
from bot.game import AnyGame
from bot.handlers.admission import Admission
from bot.handlers.services import Services
from bot.handlers.services.draft_panels import DraftPanels
from bot.handlers.services.drafts import DraftService
from bot.handlers.services.game_reviews import GameReviews
from bot.handlers.services.lookup import TableLookup
from bot.handlers.services.open_forms import OpenForms
from bot.handlers.services.open_panels import OpenPanels
from bot.handlers.services.past_games import PastGames
from bot.handlers.services.people import PeopleService
from bot.handlers.services.player_records import RecordService
from bot.handlers.services.private_notes import PrivateNoteService
from bot.handlers.services.server_settings import ServerSettings
from bot.handlers.throttle import Throttle
from bot.matchmaking.matchmaker import Matchmaker
from bot.matchmaking.queue import QueueService
from bot.messages.command_mentions import CommandMentions
from bot.privacy.eraser import Eraser
from bot.privacy.service import ErasureService
from bot.registry import GAMES
from bot.seasons.service import SeasonService
from bot.settings import Privacy
from bot.stats.head_to_head import HeadToHead
from bot.stats.leaderboards import Leaderboards
from bot.store.database import Store
from bot.tables.loader import GameLoader
from bot.tables.lobbies.editions import EditionService
from bot.tables.lobbies.lobby import Lobbies
from bot.tables.lobbies.offered import OfferedGames
from bot.tables.log.history import History
from bot.tables.practice.service import PracticeService
from bot.tables.service import TableService
from bot.tables.undo.requests import Undo
from bot.thinking.pool import ThinkingPool


def random_seed() -> str:
    return secrets.token_hex(16)


def create_services(
    store: Store,
    clock: Clock,
    *,
    games: Mapping[str, AnyGame] = GAMES,
    hosted: Collection[str] | None = None,
    seeds: Callable[[], str] = random_seed,
    editions_folder: Path | None = None,
    privacy: Privacy | None = None,
    practice: bool = True,
) -> Services:
    """Build the services. None sends posts: those wait in the outbox until a bot runs."""
    privacy, loader = privacy or Privacy(), GameLoader(store, games, practice=practice)
    history, lookup = History(store, loader), TableLookup(store, loader)
    thinking_pool, editions = ThinkingPool(), EditionService(store, editions_folder)
    tables = TableService(store, loader, clock, thinking_pool)
    lobbies = Lobbies(store, loader, tables, clock, seeds, editions)
    offered = OfferedGames(store, {key: games[key] for key in games if key in (hosted or games)})
    queue = QueueService(store, lobbies, offered, clock, lookup.live_for)
    matchmaker = Matchmaker(store, games, queue, lobbies, clock)
    seasons = SeasonService(store, loader, tables, clock, seeds)
    eraser, render_pool = Eraser(store, loader, tables, seasons), RenderPool()
    tables.on_posts_queued(lambda table_id, _: matchmaker.table_changed(table_id))
    tables.on_game_end(seasons.record_result)
    tables.on_status_or_channel_change(seasons.wake_for)
    return Services(
        admission=Admission(),
        clicks=Clicks(clock),
        clock=clock,
        command_mentions=CommandMentions(),
        drafts=DraftService(store),
        editions=editions,
        erasure=ErasureService(store, eraser, clock, privacy.backup_folder),
        following=FollowService(store, loader, history, clock),
        game_pictures=GamePictures(loader, history, render_pool),
        game_reviews=GameReviews(loader, history, thinking_pool, render_pool),
        head_to_head=HeadToHead(store),
        history=history,
        leaderboards=Leaderboards(store),
        loader=loader,
        lobbies=lobbies,
        lookup=lookup,
        matchmaker=matchmaker,
        offered=offered,
        open_forms=OpenForms(),
        open_panels=OpenPanels(clock),
        draft_panels=DraftPanels(clock),
        past_games=PastGames(store),
        people=PeopleService(store, tables, clock),
        places=Places(),
        practice=PracticeService(store, loader, tables, clock, seeds, is_on=practice),
        privacy=privacy,
        private_notes=PrivateNoteService(store),
        queue=queue,
        records=RecordService(store),
        render_pool=render_pool,
        seasons=seasons,
        seeds=seeds,
        servers=ServerSettings(store),
        tables=tables,
        thinking_pool=thinking_pool,
        throttle=Throttle(clock),
        undo=Undo(history, loader, thinking_pool),
    )
