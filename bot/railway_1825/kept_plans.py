"""The turns that a player is trying out and has not queued, one for each company."""

from dataclasses import dataclass, replace
from typing import Self

from pydantic import TypeAdapter

from bot.railway_1825.context import TableContext, TableView
from engine.core import Refused, Seat
from engine.core.phrases import phrase
from engine.railway_1825.orders import Orders
from engine.railway_1825.plans import Steps

PLAN_OUTDATED = phrase(
    "The game or your plan has changed since that was shown. `/1825 plan` reopens it."
)
STOOD_IN = phrase(
    "The computer is standing in for you, and follows no plan or order. `/game join` takes your "
    "seat back."
)
ORDERS_JSON = TypeAdapter(Orders)


@dataclass(frozen=True, slots=True)
class _Stored:
    steps: tuple[Steps, ...] = ()  # the one that was worked on last comes last
    open_until_move: int | None = None  # the last is open until its player makes another move


_STORED_JSON = TypeAdapter(_Stored)


@dataclass(frozen=True, slots=True)
class KeptPlans:
    table: TableContext
    json: str

    @classmethod
    async def load(cls, table: TableContext) -> Self:
        ctx = table.ctx
        return cls(table, await ctx.services.private_notes.get(table.row, ctx.user_id, "plans"))

    @property
    def open(self) -> Steps | None:
        """The plan that buttons and typed steps add to."""
        stored = self._stored
        return stored.steps[-1] if stored.open_until_move == self._last_move else None

    def get(self, company: str | None, round_: str) -> Steps | None:
        kept = (one for one in self._stored.steps if (one.company, one.round) == (company, round_))
        return next(kept, None)

    async def keep(self, steps: Steps) -> Self:
        return await self._save(_Stored((*self._others(steps.company), steps), self._last_move))

    async def drop(self, company: str | None) -> Self:
        return await self._save(_Stored(self._others(company)))

    async def close(self) -> Self:
        return await self._save(_Stored(self._stored.steps))

    @property
    def _stored(self) -> _Stored:
        return _STORED_JSON.validate_json(self.json or "{}")

    @property
    def _last_move(self) -> int:
        assert self.table.seat is not None
        return self.table.row.members[self.table.seat].last_move

    def _others(self, company: str | None) -> tuple[Steps, ...]:
        return tuple(one for one in self._stored.steps if one.company != company)

    async def _save(self, stored: _Stored) -> Self:
        ctx, row = self.table.ctx, self.table.row
        json = _STORED_JSON.dump_json(stored).decode() if stored.steps else ""
        if not await ctx.services.private_notes.replace(row, ctx.user_id, "plans", self.json, json):
            raise Refused(PLAN_OUTDATED)
        return replace(self, json=json)


def orders_of(table: TableView, seat: Seat | None) -> Orders:
    assert seat is not None
    # Stored orders are not tidied while a stand-in plays, or after an undo.
    orders = ORDERS_JSON.validate_json(table.row.members[seat].orders or "{}")
    return orders.still_of_use(replace(table.view, seat=seat))
