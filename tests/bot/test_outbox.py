from tests.bot.club import labels, said


def fail_sends(club, status, code=0, times=None):
    club.env.inject_error(
        "POST", f"/channels/{club.channel.id}/messages", status=status, code=code, times=times
    )


def sends(club):
    path = f"/channels/{club.channel.id}/messages"
    return [one for one in club.env.http_requests if (one.method, one.path) == ("POST", path)]


async def test_a_failed_send_is_tried_again_with_the_same_nonce(club):
    await club.start()
    before = len(sends(club))
    fail_sends(club, 503, times=2)
    await club.slash(await club.awaited(), "roll")
    await club.env.advance_time(10)
    assert "rolls" in club.last().content
    nonces = [request.json["nonce"] for request in sends(club)]
    assert len(nonces[before:]) == 3
    assert len(set(nonces)) == before + 1


async def test_a_refused_channel_is_left_alone_holds_up_no_other_and_catches_up_on_restart(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.start(channel=other)
    fail_sends(club, 403, 50013)
    await club.slash(await club.awaited(), "roll")
    tries = len(sends(club))
    await club.env.advance_time(3000)  # the first retry comes after an hour
    await (await club.awaited(other)).slash(other, "roll")
    assert len(sends(club)) == tries
    assert ("rolls" in club.last().content, "rolls" in club.last(other).content) == (False, True)

    club.env.backend.faults.clear()
    await club.restart(down_for=3600)
    await club.env.settle()
    assert "rolls" in club.last().content
    assert club.last().attachments


async def test_after_an_outage_only_the_newest_message_pings_and_has_buttons(club):
    await club.start()
    before = len(club.public())
    fail_sends(club, 403, 50013)
    for person in club.people[:3] * 2:
        for command in ("roll", "pass"):
            await club.slash(person, command)
    club.env.backend.faults.clear()
    await club.slash(club.ann, "game status")
    *missed, newest = club.public()[before:]
    assert missed
    assert not any(message.components or club.pinged(message) for message in missed)
    assert newest.components


async def test_a_message_that_discord_rejects_still_delivers_its_buttons(club):
    await club.start()
    fail_sends(club, 400, 200000, times=1)
    await club.slash(await club.awaited(), "roll")
    assert "would not take" in club.last().content
    assert labels(club.last())


async def test_a_deleted_prompt_is_posted_again_when_it_changes(club):
    lobby = await club.lobby()
    await club.mod.delete(lobby)
    assert "You're in" in said(await club.slash(club.ann, "game join"))
    assert ("1. Ann" in club.last().content, labels(club.last())[0]) == (True, "Join")


async def test_a_ping_that_never_went_out_moves_with_its_prompt(club):
    await club.lobby(club.people[:3])
    fail_sends(club, 403, 50013)
    await club.slash(club.mod, "game start")
    due = await club.awaited()
    await club.slash(
        next(one for one in club.people if one is not due), "game resign", confirm=True
    )
    club.env.backend.faults.clear()
    await club.slash(club.dev, "game status")
    assert [club.pinged(message) for message in club.public()[1:]] == [set(), {due.id}]


async def test_status_brings_back_a_deleted_prompt(club):
    await club.start()
    await club.mod.delete(club.last())
    await club.slash(club.dev, "game status")
    assert labels(club.last())[0] == "Roll"


async def test_nobody_is_timed_out_while_the_channel_is_behind_and_it_is_tried_ever_more_rarely(
    club,
):
    await club.lobby(club.people[:3])
    fail_sends(club, 403, 50013)
    await club.slash(club.mod, "game start")
    moves = (await club.table()).moves
    await club.wait(days=3)
    assert ((await club.table()).moves, len(sends(club)) < 10) == (moves, True)
    club.env.backend.faults.clear()
    await club.wait(days=1)
    assert club.showing("Roll")
