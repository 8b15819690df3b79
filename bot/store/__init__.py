"""The SQLite database. All SQL is in this package.

The stored values are exported here. Reading and writing them takes a `database.Store`.
"""

from bot.store.blocked_channels import Block
from bot.store.errors import StoreError
from bot.store.log import Entry, MadeBy, NamedPerson
from bot.store.people import Person
from bot.store.posts import Post
from bot.store.queue import QueueEntry
from bot.store.ratings import Rating
from bot.store.results import Placing, Result
from bot.store.servers import Server
from bot.store.tables import FormerPlayer, Member, Status, Table, TableHeading, Vote

__all__ = [
    "Block",
    "Entry",
    "FormerPlayer",
    "MadeBy",
    "Member",
    "NamedPerson",
    "Person",
    "Placing",
    "Post",
    "QueueEntry",
    "Rating",
    "Result",
    "Server",
    "Status",
    "StoreError",
    "Table",
    "TableHeading",
    "Vote",
]
