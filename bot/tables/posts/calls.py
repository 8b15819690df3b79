"""Taking calls to people: a ping or a DM, which begins with the table and the decision."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.messages.controls import Prompt
from bot.messages.text import LONGEST_MESSAGE, clip, go_to_table, headed, mentions, paragraphs
from bot.store import Person, Post
from bot.store.posts import LOBBY, PromptId
from bot.tables.buttons import my_move_button
from bot.tables.change import Change
from bot.tables.clocks import hours
from bot.tables.posts import placeholders
from bot.tables.posts.announcements import Call, Worded
from bot.tables.prompts.table import OpenPrompt
from engine.core import Seat
from engine.core.phrases import Language, Text, listed, phrase, plural

HEADLINE_ROOM = 200  # characters, which a message with a prompt keeps free

_LONGEST_DECISION = 110


def to_decide(change: Change, prompt_id: PromptId, seat: Seat, reminder: Text = "") -> Call | None:
    """A call about a prompt, which counts whatever else awaits the seat. None for a computer."""
    if (user_id := change.table.members[seat].person) is None:
        return None
    others = sum(wait.seat == seat and wait.prompt != prompt_id for wait in change.clock.waits)
    # The table is taken now, since the decision may have closed by the time that this is worded.
    loaded = placeholders.for_texts(change.loaded)

    def words(say: Language) -> str:
        return loaded.read_in(say).decision_in_words(prompt_id, seat)

    return Call(user_id, prompt_id, words, reminder, others, is_reminder=bool(reminder))


def call_newly_awaited(change: Change, prompts: Sequence[OpenPrompt]) -> None:
    """Call each person once for all that awaits them, unless they are playing just now."""
    called = {change.user_id if change.is_watched else None, change.watcher_id}
    held = {(wait.prompt, wait.seat) for wait in change.clock.waits if not wait.called}
    for prompt in prompts:
        for seat in prompt.newly_awaited:
            user_id = change.table.members[seat].person
            knows = user_id in called or _has_been_called(prompts, prompt, seat)
            if not knows and (prompt.id, seat) not in held:
                called.add(user_id)
                change.announcements.call(to_decide(change, prompt.id, seat))


def tell_gm_of_absence(change: Change) -> None:
    """No time runs for whoever is away, so only the GM can move play on before they are back."""
    if (gm := change.loaded.game.gm) is None:
        return
    seat = gm.seat(change.loaded.view())
    is_awaited = any(wait.seat == seat for wait in change.clock.waits)
    if (user_id := change.table.members[seat].person) and not is_awaited:
        # Translators: this follows the GM's name and a comma.
        text = phrase("everyone who has yet to play is away. You can go on without them, or wait.")
        change.announcements.call(Call(user_id, None, phrase("a player is away"), text))


def repeat_unsent(change: Change, replaced: Sequence[Post]) -> None:
    """A ping that never went out moves with its prompt."""
    for wait in change.clock.waits:
        user_id = change.table.members[wait.seat].person
        for post in (post for post in replaced if post.prompt_id == wait.prompt):
            if wait.prompt and post.message_id is None and user_id in post.ping:
                change.announcements.call(to_decide(change, wait.prompt, wait.seat))


def unanswered(change: Change, post: Post) -> Iterator[Post]:
    """What is left of a ping when its prompt moves on, so that an unread mention is not lost.

    Only where people post, since there a prompt moves with each of the others' answers.
    """
    waits = (wait for wait in change.clock.waits if wait.prompt == post.prompt_id)
    awaited = {change.table.members[wait.seat].person for wait in waits} - {change.user_id}
    ping = tuple(user_id for user_id in post.ping if user_id in awaited)
    if ping and post.message_id and change.loaded.game.writing.storytelling:
        # Translators: what is left of a message that pinged these players for their move.
        called = change.say("Called: {players}", players=", ".join(mentions(ping)))
        yield replace(post, headline=f"-# {called}", ping=ping)


def _has_been_called(prompts: Sequence[OpenPrompt], new: OpenPrompt, seat: Seat) -> bool:
    """For a side matter, whether an earlier one is still unanswered.

    A turn may have been begun, and an offer left standing, so neither shows that they are away.
    """
    sides = [prompt for prompt in prompts[1:] if isinstance(prompt.id, int) and not prompt.lapses]
    return new in sides and any(
        seat in side.seats and seat not in side.newly_awaited for side in sides
    )


def add_to(posts: list[Post], change: Change, people: Mapping[int, Person]) -> list[Post]:
    """The change's messages with its calls.

    A call shares the message that it is about, if there is room and they have one language.
    """
    posts, apart = _with_role_ping(posts, change), []
    for group, person in _grouped(change, people):
        say = _language(change, group[0], person)
        call = _post(change, group, person, say)
        # A silent call must not silence a message that is for others too.
        may_share = person.notify == "channel" and (not call.silent or group[0].details)
        place = _place(posts, call) if may_share and say is change.say else None
        if place is None:
            apart.append(_with_link(call, say) if call.is_linked else call)
        else:
            # A first call says no more than its prompt, which mentions those whom it awaits.
            headline = paragraphs(call.headline, call.story if group[0].text else "")
            if role_id := posts[place].ping_role:
                headline = paragraphs(headline, _role_line(change.say, role_id))
            posts[place] = replace(
                posts[place], headline=headline, ping=call.ping, silent=call.silent
            )
    # Calls that stand apart must not bury the last message. A DM links to it, so it comes after.
    dms = [post for post in apart if post.dm]
    return [*posts[:-1], *(post for post in apart if not post.dm), *posts[-1:], *dms]


def in_channel(change: Change, people: Mapping[int, Person]) -> bool:
    """Whether any of the change's calls makes a message there."""
    return any(person.notify == "channel" for _, person in _grouped(change, people))


def _with_role_ping(posts: Sequence[Post], change: Change) -> list[Post]:
    """The ping shares the lobby's message or, in another channel, follows it with a link."""
    if (ping := change.announcements.role_ping) is None:
        return list(posts)
    table = change.table
    words = change.say("a lobby is open for {game}", game=change.loaded.game.title)
    text = paragraphs(headed(change.say, table.name, words), _role_line(change.say, ping.role_id))
    if ping.channel_id == table.channel_id:
        return [
            replace(post, headline=text, ping_role=ping.role_id)
            if post.prompt_id == LOBBY
            else post
            for post in posts
        ]
    elsewhere = Post(
        table_id=table.id,
        channel_id=ping.channel_id,
        story=text,
        ping_role=ping.role_id,
        reminds_of=LOBBY,
    )
    return [*posts, _with_link(elsewhere, change.say)]


def _with_link(call: Post, say: Language) -> Post:
    return replace(call, story=f"{call.story}\n-# {go_to_table(say, placeholders.ADDRESS)}")


def _role_line(say: Language, role_id: int) -> str:
    return say("{role}, come and play.", role=f"<@&{role_id}>")


def _language(change: Change, call: Call, person: Person) -> Language:
    """What only one person need understand is in their language, and the rest in the table's."""
    return person.say if person.notify == "dm" or call.is_reminder else change.say


def _written(say: Language, words: Worded) -> str:
    return words(say) if callable(words) else say(words)


def _grouped(change: Change, people: Mapping[int, Person]) -> Iterator[tuple[list[Call], Person]]:
    """A DM each for those who want one, and one message for all who are told the same."""
    groups: dict[object, dict[int, Call]] = {}
    told: set[tuple[int, Text]] = set()
    pinged = {call.user_id for call in change.announcements.calls if not call.is_news}
    for call in change.announcements.calls:
        person = people[call.user_id]
        if call.is_news and person.notify == "channel" and call.user_id in pinged:
            continue
        if person.notify != "none" and (call.user_id, call.text) not in told:
            told.add((call.user_id, call.text))
            alone = call.user_id if person.notify == "dm" else None
            say = _language(change, call, person)
            key = (
                call.prompt_id,
                say.code,
                _written(say, call.words),
                call.text,
                alone,
                hours.may_be_disturbed(person, change.now),
            )
            groups.setdefault(key, {})[call.user_id] = call
    return ((list(group.values()), people[next(iter(group))]) for group in groups.values())


def _post(change: Change, group: Sequence[Call], person: Person, say: Language) -> Post:
    table, first, user_ids = change.table, group[0], tuple(call.user_id for call in group)
    words = clip(_written(say, first.words), _LONGEST_DECISION)
    if others := min(call.others for call in group):
        # Translators: the title of a notification, when further decisions await the player.
        more = plural("{task} (and {count} more)", "{task} (and {count} more)", others, task=words)
        words = say(more)
    # Translators: this follows the names of one player or of several, and a comma.
    text = first.text or plural("it is your move.", "it is your move.", len(user_ids))
    buttons = first.buttons(say) or (my_move_button(say, change.loaded.ref),)
    return Post(
        table_id=table.id,
        channel_id=table.channel_id,
        headline=headed(say, table.name, words),
        # Translators: how a sentence is addressed to players, as in "Ann, it is your move."
        story=say("{players}, {sentence}", players=listed(mentions(user_ids)), sentence=text),
        prompt=Prompt(_written(say, first.details), (buttons,)).stored(),
        ping=user_ids,
        reminds_of=first.prompt_id,
        dm=first.user_id if person.notify == "dm" else None,
        silent=not hours.may_be_disturbed(person, change.now),
    )


def _place(posts: Sequence[Post], call: Post) -> int | None:
    """The message with the call's prompt, or the last one for a call that is about no decision."""
    for place, post in reversed(list(enumerate(posts))):
        if post.prompt_id == call.reminds_of and post.quotes is None:
            prompt = Prompt.read(post.prompt).text if post.prompt else ""
            text = paragraphs(call.headline, call.story, post.headline, post.story, prompt)
            return place if len(text) <= LONGEST_MESSAGE and not post.ping else None
    return None
