"""All that a handler may use. Each service opens its own transactions, and no handler does."""

from collections.abc import Callable, Mapping
from pathlib import Path

from bot.clock import Clock
from bot.delivery.audiences import Places
from bot.delivery.clicks import Clicks
from bot.delivery.game_pictures import GamePictures
from bot.delivery.render_pool import RenderPool
from bot.game import AnyGame
from bot.handlers.admission import Admission
from bot.handlers.services.drafts import DraftService
from bot.handlers.services.lookup import TableLookup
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
from bot.seasons.service import SeasonService
from bot.settings import Privacy
from bot.store.database import Store
from bot.tables.loader import GameLoader
from bot.tables.lobbies.editions import EditionService
from bot.tables.lobbies.lobby import Lobbies
from bot.tables.log.history import History
from bot.tables.service import TableService
from bot.tables.undo.requests import Undo


class Services:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        clock: Clock,
        seeds: Callable[[], str],
        editions_folder: Path | None,
        privacy: Privacy | None = None,
    ) -> None:
        self.clock = clock
        self.seeds = seeds
        self.privacy = privacy or Privacy()
        self.command_mentions = CommandMentions()
        self.open_panels = OpenPanels(clock)
        self.throttle = Throttle(clock)
        self.admission = Admission()
        self.clicks = Clicks(clock)
        self.loader = GameLoader(store, games)
        self.history = History(store, self.loader)
        self.places = Places()
        self.render_pool = RenderPool()
        self.game_pictures = GamePictures(self.loader, self.history, self.render_pool)
        self.past_games = PastGames(store)
        self.tables = TableService(store, self.loader, clock)
        self.editions = EditionService(store, editions_folder)
        self.lobbies = Lobbies(store, self.loader, self.tables, clock, seeds, self.editions)
        self.lookup = TableLookup(store, self.loader)
        self.queue = QueueService(store, self.lobbies, clock, self.lookup.live_for)
        self.matchmaker = Matchmaker(store, games, self.queue, self.lobbies, clock)
        self.tables.on_posts_queued(lambda table_id, _: self.matchmaker.table_changed(table_id))
        self.undo = Undo(store, self.history, self.loader)
        self.people = PeopleService(store, self.tables)
        self.seasons = SeasonService(store, self.loader, self.tables, clock, seeds)
        self.tables.on_game_end(self.seasons.record_result)
        self.tables.on_status_or_channel_change(self.seasons.wake_for)
        eraser = Eraser(store, self.loader, self.tables, self.seasons)
        self.erasure = ErasureService(store, eraser, clock, self.privacy.backup_folder)
        self.servers = ServerSettings(store)
        self.records = RecordService(store)
        self.drafts = DraftService(store)
        self.private_notes = PrivateNoteService(store)

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.loader.games
