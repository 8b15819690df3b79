"""The order in which thinking gets its turns."""

import asyncio

from bot.thinking.fair_queue import FairQueue, Requester, Urgency

HOLDER = Requester(0, 0, Urgency.MOVE)


async def order_served(requesters, cancelled=()):
    """The tables in the order of their turns, when all have queued behind another."""
    queue, served = FairQueue(1), []

    async def take_turn(requester):
        await queue.acquire(requester)
        served.append(requester.table_id)
        queue.release()

    await queue.acquire(HOLDER)
    tasks = [asyncio.create_task(take_turn(requester)) for requester in requesters]
    await asyncio.sleep(0)
    queue.release()
    for index in cancelled:
        tasks[index].cancel()
    await asyncio.wait(tasks)
    return served


def awaited(guild_id, table_id):
    return Requester(guild_id, table_id, Urgency.AWAITED)


async def test_servers_take_turns_however_many_tables_each_has():
    crowded = [awaited(1, table) for table in (11, 12, 13)]
    assert await order_served([*crowded, awaited(2, 21), awaited(2, 21)]) == [11, 21, 12, 21, 13]


async def test_the_tables_of_a_server_take_turns():
    assert await order_served([*[awaited(1, 11)] * 3, awaited(1, 12)]) == [11, 12, 11, 11]


async def test_peoples_moves_come_before_all_else():
    others = [Requester(1, 11, Urgency.BACKGROUND), awaited(2, 21)]
    moves = [Requester(3, 31, Urgency.MOVE)] * 6
    assert await order_served([*others, *moves]) == [*[31] * 6, 21, 11]


async def test_a_play_out_makes_way_for_people_but_is_never_stopped():
    play_out = [Requester(1, 11, Urgency.BACKGROUND)] * 2
    served = await order_served([*play_out, *[awaited(2, 21)] * 7])
    assert served == [21, 21, 21, 11, 21, 21, 21, 11, 21]


async def test_a_turn_is_not_lost_when_its_waiter_is_cancelled_before_or_as_it_comes():
    tables = [awaited(1, table) for table in (11, 12, 13)]
    assert await order_served(tables, cancelled=(0, 1)) == [13]
