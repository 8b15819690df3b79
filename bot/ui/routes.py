"""The router: from a control's `custom_id` to the function that handles it."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from bot.ui.anchor import Anchor, read_custom_id, write_custom_id
from bot.ui.visit import Answer, First, Interaction, Visit, attend
from engine.core import Refused

P = ParamSpec("P")
AnswerT = TypeVar("AnswerT", bound=Answer)


@dataclass(frozen=True)
class Route(Generic[P, AnswerT]):
    """A handler of a visit and some whole numbers. Its name is in posted messages: keep it."""

    name: str
    first: First
    handler: Callable[Concatenate[Visit, P], Awaitable[AnswerT]]

    def __call__(self, visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[AnswerT]:
        return self.handler(visit, *args, **kwargs)

    def at(self, anchor: Anchor, /, *args: P.args, **kwargs: P.kwargs) -> str:
        """The `custom_id` that calls the handler with these arguments."""
        arguments: Any = (*args, *kwargs.values())
        return write_custom_id(self.name, anchor, arguments)

    def takes(self, arguments: int) -> bool:
        return len(inspect.signature(self.handler).parameters) == 1 + arguments


class Routes(list[Route[Any, Any]]):
    """One module's routes."""

    def add(
        self, name: str, first: First = First.UPDATE
    ) -> Callable[[Callable[Concatenate[Visit, P], Awaitable[AnswerT]]], Route[P, AnswerT]]:
        def register(
            handler: Callable[Concatenate[Visit, P], Awaitable[AnswerT]],
        ) -> Route[P, AnswerT]:
            route = Route(name, first, handler)
            self.append(route)
            return route

        return register


class Router:
    def __init__(self, routes: Iterable[Route[Any, Any]]) -> None:
        self._routes: dict[str, Route[Any, Any]] = {}
        for route in routes:
            if self._routes.setdefault(route.name, route) is not route:
                raise ValueError(f"two routes are named {route.name}")

    async def dispatch(self, interaction: Interaction, custom_id: str) -> None:
        name, anchor, arguments = read_custom_id(custom_id) or ("", None, [])
        route, visit = self._routes.get(name), Visit(interaction, anchor)
        if route and route.takes(len(arguments)):
            await attend(visit, route.first, lambda: route(visit, *arguments))
        else:
            await attend(visit, First.PRIVATE, _unknown)


async def _unknown() -> Answer:
    raise Refused("I don't know that button. `/game status` gives you live ones.")
