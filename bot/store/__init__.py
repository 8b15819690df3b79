"""The SQLite database. All SQL is in this package."""

from bot.store.database import Store, StoreError, Transaction
from bot.store.log import Entry
from bot.store.posts import Post
from bot.store.servers import Server
from bot.store.tables import Member, Status, Table

__all__ = [
    "Entry",
    "Member",
    "Post",
    "Server",
    "Status",
    "Store",
    "StoreError",
    "Table",
    "Transaction",
]
