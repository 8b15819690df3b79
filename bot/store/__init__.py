"""The SQLite database. All SQL is in this package."""

from bot.store.database import Store, Transaction
from bot.store.faults import StoreError
from bot.store.log import Agent, Entry, Named
from bot.store.people import Person
from bot.store.posts import Post
from bot.store.ratings import Rating
from bot.store.servers import Server
from bot.store.tables import Member, Status, Table, Vote
from bot.store.timers import Step, Timer

__all__ = [
    "Agent",
    "Entry",
    "Member",
    "Named",
    "Person",
    "Post",
    "Rating",
    "Server",
    "Status",
    "Step",
    "Store",
    "StoreError",
    "Table",
    "Timer",
    "Transaction",
    "Vote",
]
