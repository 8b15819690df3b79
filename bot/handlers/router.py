"""The router: from a control's `custom_id` to the function that handles it."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import discord

from bot.handlers.cleaning import clean
from bot.handlers.context import Context
from bot.handlers.responding import Answer, FirstResponse, Handler, handle_interaction
from bot.handlers.services import Services
from bot.messages.controls import Reply
from bot.messages.custom_ids import ControlRef, read_custom_id, write_custom_id
from bot.tables.buttons import my_move_button

P = ParamSpec("P")
AnswerT = TypeVar("AnswerT", bound=Answer)


@dataclass(frozen=True)
class Route(Generic[P, AnswerT]):
    """A handler of a context and some whole numbers. Its name is in posted messages: keep it."""

    name: str
    first: FirstResponse
    handler: Callable[Concatenate[Context, P], Awaitable[AnswerT]]

    def __call__(self, ctx: Context, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[AnswerT]:
        return self.handler(ctx, *args, **kwargs)

    def custom_id(self, ref: ControlRef, /, *args: P.args, **kwargs: P.kwargs) -> str:
        """The `custom_id` that calls the handler with these arguments."""
        arguments: Any = (*args, *kwargs.values())
        return write_custom_id(self.name, ref, arguments)

    def takes(self, arguments: int) -> bool:
        """A parameter that is added later needs a default, as posted controls go without it."""
        return 1 + arguments in self._parameter_counts

    @cached_property
    def _parameter_counts(self) -> range:
        parameters = inspect.signature(self.handler).parameters.values()
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        return range(required, len(parameters) + 1)


class Routes(list[Route[Any, Any]]):
    """The routes of a module."""

    def add(
        self, name: str, first: FirstResponse = FirstResponse.UPDATE
    ) -> Callable[[Callable[Concatenate[Context, P], Awaitable[AnswerT]]], Route[P, AnswerT]]:
        def register(
            handler: Callable[Concatenate[Context, P], Awaitable[AnswerT]],
        ) -> Route[P, AnswerT]:
            route = Route(str(name), first, handler)
            self.append(route)
            return route

        return register


class Router:
    def __init__(
        self,
        routes: Iterable[Route[Any, Any]],
        services: Services,
        within_my_move: Callable[[Context, Handler], Awaitable[Answer]],
    ) -> None:
        self._services = services
        self._within_my_move = within_my_move
        self._routes: dict[str, Route[Any, Any]] = {}
        for route in routes:
            if self._routes.setdefault(route.name, route) is not route:
                raise ValueError(f"two routes are named {route.name}")

    async def dispatch(self, interaction: discord.Interaction) -> None:
        """Answer a button, a select or a form."""
        clean(interaction)
        data: Any = interaction.data
        name, ref, arguments = read_custom_id(data["custom_id"]) or ("", None, [])
        route, ctx = self._routes.get(name), Context(interaction, self._services, ref)
        if not (route and route.takes(len(arguments))):
            await handle_interaction(ctx, FirstResponse.PRIVATE, partial(_unknown, ctx))
            return
        first, handler = route.first, partial(route, ctx, *arguments)
        if ctx.on_my_move:  # the panel stays one message
            first = FirstResponse.UPDATE if first is FirstResponse.PRIVATE else first
            handler = partial(self._within_my_move, ctx, handler)
        await handle_interaction(ctx, first, handler)


async def _unknown(ctx: Context) -> Reply:
    """Answer a control that has no route, with a way back to the controls that work."""
    if (ref := ctx.ref) is None or not ref.table:
        return Reply(ctx.say("I don't know that button. `/game status` gives you live ones."))
    my_move = my_move_button(ctx.say, ControlRef(ref.table, ref.epoch))
    return Reply(
        ctx.say("I don't know that button. **My move** gives you live ones."), [(my_move,)]
    )
