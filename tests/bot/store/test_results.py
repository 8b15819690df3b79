import sqlite3
from contextlib import closing

from bot.store.results import RESULT, read_result
from tests.bot.tables.results.test_posts_and_history import play


class ArrayAsText:
    """`json_group_array` as SQLite 3.54 passes it out of a subquery: text not marked as JSON."""

    def __init__(self):
        self.items = []

    def step(self, item):
        self.items.append(item)

    def finalize(self):
        return f"[{','.join(self.items)}]"


async def test_a_result_is_read_where_a_subquery_gives_its_json_as_plain_text(server):
    played = await play(server, server.ann, server.bob)
    with closing(sqlite3.connect(server.database)) as connection:
        connection.create_aggregate("json_group_array", 1, ArrayAsText)
        ((stored,),) = connection.execute(f"SELECT {RESULT} FROM tables")
    assert read_result(stored) == played.result
