"""Who plays a seat: standing in, coming back, leaving it open and taking it over."""

from dataclasses import replace
from string import ascii_uppercase

from bot.store import Member, NamedPerson, Table
from bot.tables import moves, table_options
from bot.tables.buttons import back_button
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.players import former_players
from bot.tables.players.names import name_for
from bot.tables.posts.announcements import Call
from engine.core import Refused, Seat
from engine.core.phrases import Language, Template, phrase

MISSES_BEFORE_STAND_IN = 2
TAKES_DEFAULTS = "defaults"  # the stand-in where a game has no computer player


def stand_in(change: Change, seat: Seat, by: NamedPerson) -> None:
    """Play on without a player until they come back."""
    check_in_play(change.loaded, seat)
    if change.table.members[seat].computer:
        raise Refused("The game is already going on without them.")
    if computer := change.loaded.game.computers.stand_in:
        note = Template("🤖 {asker} asked the computer to stand in for {player}.")
        words = phrase("the computer has your seat")
    else:
        note = Template("⏭️ {asker} chose to play on without {player} until they are back.")
        computer, words = TAKES_DEFAULTS, phrase("the game goes on without you")
    change.note(note, asker=by, player=change.table.person_in(seat))
    change.set_member(
        seat, replace(change.table.members[seat], computer=computer, stood_in_at=change.table.moves)
    )
    if (user_id := change.table.members[seat].user_id) not in (None, by.user_id):
        assert user_id
        # Translators: this follows the player's name and a comma.
        text, ref = phrase("press **I'm back** to play for yourself again."), change.loaded.ref
        change.announcements.call(
            Call(user_id, None, words, text, buttons=lambda say: (back_button(say, ref, seat),))
        )


def come_back(change: Change, seat: Seat) -> None:
    """Return a seat to its owner, if it has had a stand-in."""
    if change.table.members[seat].computer:
        change.note("👋 {player} is back.", player=change.table.person_in(seat))
        change.set_member(seat, replace(change.table.members[seat], computer=None))


async def vacate(change: Change, seat: Seat) -> None:
    """The computer plays the seat until somebody takes it over. With no computer it resigns."""
    loaded = change.loaded
    if (computer := loaded.game.computers.stand_in) and seat in loaded.in_play():
        member = Member(None, computer_name(change.table), computer=computer, open=True)
    else:
        await moves.resign(change, seat, await _heir(loaded, seat))
        member = Member(None, change.table.members[seat].name)
    _hand_over(change, seat, member)


async def vacating_ends_game(loaded: LoadedTable, seat: Seat) -> bool:
    """Whether the rules would end it, or it would be played out for want of people."""
    if loaded.game.gm is None and is_last_person(loaded, seat):
        return True
    if loaded.game.computers.stand_in or await _heir(loaded, seat) is not None:
        return False
    return await moves.resigning_ends_game(loaded, seat)


def check_can_take_over(
    loaded: LoadedTable, seat: Seat, user_id: int | None, *, by_moderator: bool
) -> None:
    table = loaded.table
    # Only a moderator can let somebody back, and only into the seat that was theirs.
    earlier = former_players.seats_left(table, user_id) - ({seat} if by_moderator else set())
    if earlier or any(member.user_id == user_id for member in table.members):
        raise Refused("Nobody may play two seats in one game, even one after the other.")
    check_in_play(loaded, seat)


def take_over(
    change: Change, seat: Seat, newcomer: NamedPerson, by: NamedPerson | None = None
) -> None:
    check_can_take_over(change.loaded, seat, newcomer.user_id, by_moderator=by is not None)
    newcomer = replace(newcomer, name=name_for(change.table, seat, newcomer.name))
    leaver = change.table.person_in(seat)
    if by:
        change.note(
            "🔁 {moderator} gave {newcomer} the seat of {player}.",
            newcomer=newcomer,
            player=leaver,
            moderator=by,
        )
    else:
        change.note("🔁 {newcomer} takes over from {player}.", newcomer=newcomer, player=leaver)
    now = change.table.moves
    _hand_over(change, seat, Member(newcomer.user_id, newcomer.name, last_move=now, seated_at=now))


def computer_names(say: Language) -> list[str]:
    """Lettered, because the seats are numbered."""
    # Translators: the name of a computer player, which must be short.
    return [say("Computer {letter}", letter=letter) for letter in ascii_uppercase]


def computer_name(table: Table) -> str:
    names = computer_names(table_options.language_of(table))
    return next(name for name in names if name not in table.names)


def is_last_person(loaded: LoadedTable, seat: Seat) -> bool:
    return loaded.people() == [seat]


def is_absent(loaded: LoadedTable, seat: Seat) -> bool:
    """Whether the others may play on without this seat's player."""
    missing = loaded.table.members[seat].misses >= MISSES_BEFORE_STAND_IN
    return missing and seat in loaded.people() and not is_last_person(loaded, seat)


def check_in_play(loaded: LoadedTable, seat: Seat) -> None:
    if seat not in loaded.in_play():
        raise Refused("That seat is out of the game.")


def check_no_secrets(loaded: LoadedTable, seat: Seat) -> None:
    """A moderator can empty any seat, so may not sit down in one and read its secrets."""
    if loaded.rules.may_have_secrets(loaded.view(), seat):
        raise Refused(
            "A moderator cannot take a seat while it holds a secret, or may do. "
            "Try again once this auction or round is over."
        )


async def _heir(loaded: LoadedTable, seat: Seat) -> Seat | None:
    """Who is to run the game, if the GM is leaving and the rules would find nobody."""
    others = [other for other in loaded.in_play() if other != seat]
    needed = loaded.game.gm and others and seat in loaded.in_play()
    return others[0] if needed and await moves.resigning_ends_game(loaded, seat) else None


def _hand_over(change: Change, seat: Seat, member: Member) -> None:
    table = change.table
    change.table = replace(
        change.table, former=(*table.former, former_players.leaving(table, seat))
    )
    change.set_member(seat, replace(member, entrant=table.members[seat].entrant))
