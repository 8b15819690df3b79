"""Taking calls to people: a ping or a DM, which begins with the table and the decision."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.messages.controls import Prompt
from bot.messages.text import LONGEST_MESSAGE, clip, headed, mentions, paragraphs
from bot.store import Person, Post
from bot.tables.buttons import LOBBY_PROMPT, my_move_button
from bot.tables.change import Change
from bot.tables.clocks import timing
from bot.tables.posts.announcements import Call
from engine.core import Seat
from engine.core.words import listed

HEADLINE_ROOM = 200  # characters, which a message with a prompt keeps free

_LONGEST_DECISION = 110


def to_decide(change: Change, decision: int, seat: Seat, text: str = "") -> Call | None:
    """A call about a decision, which counts whatever else awaits the seat. None for a computer."""
    session = change.session
    if (user_id := change.table.members[seat].person) is None:
        return None
    others = sum(key[1] == seat and key[0] != decision for key in change.timers)
    return Call(user_id, decision, session.decision_in_words(decision, seat), text, others)


def add_to(posts: list[Post], change: Change, people: Mapping[int, Person]) -> list[Post]:
    """The change's messages with its calls. One shares the message that it is about, if it can."""
    posts, apart = [_with_role(post, change) for post in posts], []
    for group, person in _grouped(change, people):
        call = _post(change, group, person)
        place = _place(posts, call) if person.notify == "channel" and not call.silent else None
        if place is None:
            apart.append(call)
        else:
            # A first call says no more than its prompt, which mentions those whom it awaits.
            headline = paragraphs(call.headline, call.story if group[0].text else "")
            if role_id := posts[place].ping_role:
                headline = paragraphs(headline, _role_line(role_id))
            posts[place] = replace(posts[place], headline=headline, ping=call.ping)
    # Calls that stand apart must not bury the last message. A DM links to it, so it comes after.
    dms = [post for post in apart if post.dm]
    return [*posts[:-1], *(post for post in apart if not post.dm), *posts[-1:], *dms]


def in_channel(change: Change, people: Mapping[int, Person]) -> bool:
    """Whether any of the change's calls makes a message there."""
    return any(person.notify == "channel" for _, person in _grouped(change, people))


def _with_role(post: Post, change: Change) -> Post:
    if post.decision != LOBBY_PROMPT or (role_id := change.announcements.role_id) is None:
        return post
    words = f"a lobby is open for {change.session.game.title}"
    headline = paragraphs(headed(change.table.name, words), _role_line(role_id))
    return replace(post, headline=headline, ping_role=role_id)


def _role_line(role_id: int) -> str:
    return f"<@&{role_id}>, come and play."


def _grouped(change: Change, people: Mapping[int, Person]) -> Iterator[tuple[list[Call], Person]]:
    """A DM each for those who want one, and one message for all who are told the same."""
    groups: dict[object, dict[int, Call]] = {}
    told: set[tuple[int, str]] = set()
    for call in change.announcements.calls:
        person = people[call.user_id]
        if person.notify != "none" and (call.user_id, call.text) not in told:
            told.add((call.user_id, call.text))
            alone = call.user_id if person.notify == "dm" else None
            key = call.decision, call.words, call.text, alone, _is_silent(change, call, person)
            groups.setdefault(key, {})[call.user_id] = call
    return ((list(group.values()), people[next(iter(group))]) for group in groups.values())


def _is_silent(change: Change, call: Call, person: Person) -> bool:
    """Timers hold calls until a person's hours allow them. One with no timer makes no sound."""
    is_reminder = call.decision and call.text
    return not is_reminder and timing.reachable(person, change.now) > change.now


def _post(change: Change, group: Sequence[Call], person: Person) -> Post:
    table, first, user_ids = change.table, group[0], tuple(call.user_id for call in group)
    others = min(call.others for call in group)
    more = f" (and {others} more)" if others else ""
    buttons = first.buttons or (my_move_button(change.session.ref),)
    return Post(
        table_id=table.id,
        channel_id=table.channel_id,
        headline=headed(table.name, clip(first.words, _LONGEST_DECISION) + more),
        story=f"{listed(mentions(user_ids))}, {first.text or 'it is your move.'}",
        prompt=Prompt("", (buttons,)).stored(),
        ping=user_ids,
        reminds_of=first.decision,
        dm=first.user_id if person.notify == "dm" else None,
        silent=_is_silent(change, first, person),
    )


def _place(posts: Sequence[Post], call: Post) -> int | None:
    """The message with the call's prompt, or the last one for a call that is about no decision."""
    for place, post in reversed(list(enumerate(posts))):
        if post.decision == call.reminds_of:
            prompt = Prompt.read(post.prompt).text if post.prompt else ""
            text = paragraphs(call.headline, call.story, post.headline, post.story, prompt)
            return place if len(text) <= LONGEST_MESSAGE and not post.ping else None
    return None
