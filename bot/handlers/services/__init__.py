"""All that a handler may use. Each service opens its own transactions, and no handler does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.clock import Clock
from bot.delivery.audiences import Places
from bot.delivery.clicks import Clicks
from bot.delivery.game_pictures import GamePictures
from bot.delivery.render_pool import RenderPool
from bot.following.service import FollowService
from bot.game import AnyGame
from bot.handlers.admission import Admission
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
from bot.privacy.service import ErasureService
from bot.seasons.service import SeasonService
from bot.settings import Privacy
from bot.stats.head_to_head import HeadToHead
from bot.stats.leaderboards import Leaderboards
from bot.tables.loader import GameLoader
from bot.tables.lobbies.editions import EditionService
from bot.tables.lobbies.lobby import Lobbies
from bot.tables.lobbies.offered import OfferedGames
from bot.tables.log.history import History
from bot.tables.practice.service import PracticeService
from bot.tables.service import TableService
from bot.tables.undo.requests import Undo
from bot.thinking.pool import ThinkingPool


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    admission: Admission
    clicks: Clicks
    clock: Clock
    command_mentions: CommandMentions
    drafts: DraftService
    editions: EditionService
    erasure: ErasureService
    following: FollowService
    game_pictures: GamePictures
    game_reviews: GameReviews
    head_to_head: HeadToHead
    history: History
    leaderboards: Leaderboards
    loader: GameLoader
    lobbies: Lobbies
    lookup: TableLookup
    matchmaker: Matchmaker
    offered: OfferedGames
    open_forms: OpenForms
    open_panels: OpenPanels
    draft_panels: DraftPanels
    past_games: PastGames
    people: PeopleService
    places: Places
    practice: PracticeService
    privacy: Privacy
    private_notes: PrivateNoteService
    queue: QueueService
    records: RecordService
    render_pool: RenderPool
    seasons: SeasonService
    seeds: Callable[[], str]
    servers: ServerSettings
    tables: TableService
    thinking_pool: ThinkingPool
    throttle: Throttle
    undo: Undo

    @property
    def games(self) -> Mapping[str, AnyGame]:
        """Every game that a stored table may be of. `offered` has those that can be begun."""
        return self.loader.games
