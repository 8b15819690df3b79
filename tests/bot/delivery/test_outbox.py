from tests.bot.sim_server import labels, private_text


def fail_sends(server, status, code=0, times=None):
    server.env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=status, code=code, times=times
    )


def sends(server):
    path = f"/channels/{server.channel.id}/messages"
    return [
        request
        for request in server.env.http_requests
        if (request.method, request.path) == ("POST", path)
    ]


async def test_a_failed_send_is_tried_again_with_the_same_nonce(server):
    await server.start()
    before = len(sends(server))
    fail_sends(server, 503, times=2)
    await server.slash(await server.awaited_player(), "roll")
    await server.env.advance_time(10)
    assert "rolls" in server.last().content
    nonces = [request.json["nonce"] for request in sends(server)]
    assert len(nonces[before:]) == 3
    assert len(set(nonces)) == before + 1


async def test_a_refused_channel_is_left_alone_holds_up_no_other_and_catches_up_on_restart(server):
    other = server.guild.create_text_channel("other")
    await server.start()
    await server.start(channel=other)
    last = server.last()
    fail_sends(server, 403, 50013)
    await server.slash(await server.awaited_player(), "roll")
    tries = len(sends(server))
    await server.env.advance_time(3000)  # the first retry comes after an hour
    await (await server.awaited_player(other)).slash(other, "roll")
    assert len(sends(server)) == tries
    assert (server.last().id, "rolls" in server.last(other).content) == (last.id, True)

    server.env.backend.faults.clear()
    await server.restart(down_for=3600)
    await server.env.settle()
    assert "rolls" in server.last().content
    assert server.last().attachments


async def test_after_an_outage_only_the_newest_message_pings_and_has_buttons(server):
    await server.start()
    before = len(server.public())
    fail_sends(server, 403, 50013)
    for person in server.people[:3] * 2:
        for command in ("roll", "pass"):
            await server.slash(person, command)
    server.env.backend.faults.clear()
    await server.slash(server.ann, "game status")
    *missed, newest = server.public()[before:]
    assert missed
    assert not any(message.components or server.pinged(message) for message in missed)
    assert newest.components


async def test_a_message_that_discord_rejects_still_delivers_its_buttons(server):
    await server.start()
    fail_sends(server, 400, 200000, times=1)
    await server.slash(await server.awaited_player(), "roll")
    assert "would not take" in server.last().content
    assert labels(server.last())


async def test_a_deleted_prompt_is_posted_again_when_it_changes(server):
    lobby = await server.lobby()
    await server.mod.delete(lobby)
    assert "You're in" in private_text(await server.slash(server.ann, "game join"))
    assert ("1. Ann" in server.last().content, labels(server.last())[0]) == (True, "Join")


async def test_a_ping_that_never_went_out_moves_with_its_prompt(server):
    await server.lobby(server.people[:3])
    fail_sends(server, 403, 50013)
    await server.slash(server.mod, "game start")
    due = await server.awaited_player()
    await server.slash(
        next(person for person in server.people if person is not due), "game resign", confirm=True
    )
    server.env.backend.faults.clear()
    await server.slash(server.dev, "game status")
    assert [server.pinged(message) for message in server.public()[1:]] == [set(), {due.id}]


async def test_status_brings_back_a_deleted_prompt(server):
    await server.start()
    await server.mod.delete(server.last())
    await server.slash(server.dev, "game status")
    assert labels(server.last())[0] == "Roll"


async def test_nobody_is_timed_out_while_the_channel_is_behind_and_it_is_tried_ever_more_rarely(
    server,
):
    await server.lobby(server.people[:3])
    fail_sends(server, 403, 50013)
    await server.slash(server.mod, "game start")
    moves = (await server.table()).moves
    await server.wait(days=3)
    assert ((await server.table()).moves, len(sends(server)) < 10) == (moves, True)
    server.env.backend.faults.clear()
    await server.wait(days=1)
    assert server.last_with_button("Roll")
