"""What a member of the demo can do, and who can reach its page."""

import asyncio
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest
from simcord.components import walk_components

from bot.cli import main
from bot.demo.markup import Markup
from bot.demo.running import running
from bot.demo.typed_commands import NeedsFile
from bot.messages.text import plain
from bot.registry import GAMES
from engine.core import Refused


def button(client, channel, label):
    """The newest message that has the button, and the button's id; or else None."""
    for message in reversed(client.messages(channel)):
        for component in walk_components(message.components):
            if component.get("label") == label:
                return message.id, component["custom_id"]
    return None


async def answer(client, channel, line):
    """The private answer to a command, from the bot or from the page. Nothing may be posted."""
    before = len(client.messages(channel))
    try:
        await client.send(channel, line)
    except Refused as refusal:
        assert len(client.messages(channel)) == before
        return str(refusal)
    (message,) = client.messages(channel)[before:]
    assert message.is_ephemeral
    return message.content or str(message.components)


@pytest.mark.parametrize("game", GAMES)
async def test_one_tap_starts_each_game(game):
    async with running(GAMES[game]) as demo:
        ann, channel = demo.clients["Ann"], demo.simulation.channel
        await ann.press(channel, *button(ann, channel, "Start"))
        async with demo.simulation.bot.store.transaction() as db:
            table = await db.tables.latest_in(channel.id)
        assert table.game == game
        assert button(ann, channel, "My move")
        assert table.members[0].user_id == ann.member.id
        assert any(member.computer for member in table.members) == bool(
            GAMES[game].computers.stand_in
        )


ANSWERS = {
    "/game status": "My games",
    "  `/GAME   Status`": "My games",
    "\u200e/game status": "My games",
    "／game status": "My games",
    "/1825 lay hex:V12": "Movie Maker",
    "/help game: casting": "/casting",
    "/game notes Buy: the Odeon": "Buy\\: the Odeon",
    "/": "`/help` lists them",
    "/bd 90k": "Try `/bid`.",
    "/status": "Try `/game status`.",
    "/game stauts": "`/game status`",
    "/offer": "Try `/offer accept`, `/offer decline`, `/offer counter` or `/offer withdraw`.",
    "/bid": "That needs `amount`. Type `/bid amount:… [maximum:…] [lot:…] [confirm:…]`",
    "/bid 90k maximun:120k": "There is no option `maximun`.",
    "/bid amount:90k amount:80k": "`amount` is given twice.",
    "/game log now": "“now” is left over.",
    "/casting bet two": "Type a whole number.",
    "/casting bet 99": "must be ≤",
    "/roll on:perhaps": "Choose True, False, yes or no.",
    "/trade @Zed": "is not a value for `player`. Choose",
    "/game new game:chess": "Choose Movie Maker, Casting",
}


async def test_a_typed_command_runs_or_is_answered_privately():
    async with running(GAMES["movie-maker"]) as demo:
        ann, bob, channel = demo.clients["Ann"], demo.clients["Bob"], demo.simulation.channel
        await ann.send(channel, "/game start")
        for line, expected in ANSWERS.items():
            assert expected in await answer(ann, channel, line), line
        assert "Switch to Ann" in await answer(bob, channel, "/mod end")
        dms = ann.member.user.dm_channel
        assert "Movie Maker" in await answer(ann, dms, "/mygames")
        assert "does not work in a DM" in await answer(ann, dms, "/roll")
        await ann.send(channel, "Heads and/or tails")
        assert bob.messages(channel)[-1].content == "Heads and/or tails"


async def test_a_typed_bid_is_placed_and_kept_secret():
    async with running(GAMES["movie-maker"]) as demo:
        ann, channel = demo.clients["Ann"], demo.simulation.channel
        await ann.send(channel, "/game cancel")
        await ann.send(channel, "/game new")
        await ann.send(channel, "/game options choose:format printed")
        players = [demo.clients[name] for name in ("Bob", "Cleo", "Dev")]
        for player in players:
            await player.send(channel, "/game join")
        await ann.send(channel, "/game start")
        while not button(ann, channel, "Bid…"):
            await ann.send(channel, "/mod skip")  # a card that is drawn goes to auction
        for player in players:  # one of them is selling
            await player.send(channel, "/bid 330k")
            if "🤫" in player.messages(channel)[-1].content:
                break
        assert "£330,000" in player.messages(channel)[-1].content
        seen = [message.content for message in ann.messages(channel)]
        assert not [text for text in seen if "bid 330k" in text or "330,000" in text]


async def test_commands_options_and_values_are_suggested():
    async with running(GAMES["movie-maker"]) as demo:
        ann, channel = demo.clients["Ann"], demo.simulation.channel

        async def lines(typed):
            return [suggestion.text for suggestion in await ann.suggest(channel, typed)]

        assert await lines("/game sta") == ["/game start ", "/game status "]
        assert await lines("/bid 90k ") == [
            "/bid 90k maximum:",
            "/bid 90k lot:",
            "/bid 90k confirm:",
        ]
        assert await lines("/trade player:cl") == ["/trade player:@Cleo "]
        assert "/game options choose:variant short " in await lines("/game options choose:short")


async def test_a_command_that_takes_a_file_asks_for_one():
    async with running(GAMES["casting"]) as demo:
        ann, channel = demo.clients["Ann"], demo.simulation.channel
        line = "/mod edition upload game:Casting name:ours"
        with pytest.raises(NeedsFile):
            await ann.send(channel, line)
        await ann.send(
            channel, line, ("ours.toml", GAMES["casting"].edition_format.example().encode())
        )
        assert "ours" in await answer(ann, channel, "/mod edition list Casting")


async def test_actions_and_ticks_that_overlap_all_happen():
    async with running(GAMES["casting"]) as demo:
        simulation, channel = demo.simulation, demo.simulation.channel
        await asyncio.gather(
            simulation.skip(60),
            *(client.send(channel, "/help") for client in demo.clients.values()),
            simulation.skip(60),
        )
        assert all(client.messages(channel)[-1].is_ephemeral for client in demo.clients.values())


async def test_only_the_key_opens_the_game():
    async with running(GAMES["casting"]) as demo, aiohttp.ClientSession() as http:
        page, key = demo.address.split("#")
        assert urlsplit(page).hostname == "127.0.0.1"
        for wrong in ({}, {"key": key[:-1]}, {"key": "é"}):
            for path in ("screen", "suggestions", "file"):
                assert (await http.get(f"{page}api/{path}", params=wrong)).status == 401
            chat = {"do": "send", "text": "Hello"}
            assert (await http.post(f"{page}api/action", params=wrong, json=chat)).status == 401
        assert (await http.head(f"{page}emoji.ttf")).status == 200  # SimCord's, which may move it
        assert (await http.get(f"{page}api/screen", params={"key": key})).status == 200
        assert (await http.post(f"{page}api/action", params={"key": key}, json={})).status == 400


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    for name in [name for name in sys.modules if name.startswith("bot.demo.")]:
        monkeypatch.delitem(sys.modules, name)
    assert main(["demo"]) == 1
    assert '".[demo]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (plain("<i>*a*</i> &amp;"), '<p class="line">&lt;i&gt;*a*&lt;/i&gt; &amp;amp;</p>'),
        ("> One\nTwo", '<p class="quote">One</p><p class="line">Two</p>'),
        ("```\n<@7> **a**```", "<pre>&lt;@7&gt; **a**</pre>"),
        ("`<@7>`", '<p class="line"><code>&lt;@7&gt;</code></p>'),
        ("<t:60:R>", '<p class="line"><time data-at="60" data-style="R"></time></p>'),
        (
            "[Go](https://discord.com/channels/1/7/9)",
            '<p class="line"><a href="#" data-channel="7" data-message="9">Go</a></p>',
        ),
        (
            "https://discord.com/channels/1/7",
            '<p class="line"><a class="mention" href="#" data-channel="7">#&lt;seven&gt;</a></p>',
        ),
    ],
)
def test_markdown_reads_as_in_discord(text, html):
    assert Markup({7: "<seven>"}.get).html(text) == html
