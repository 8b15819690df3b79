"""A fake Discord on 127.0.0.1, with enough REST and gateway for the real discord.py.

It follows Discord's documentation as far as it goes, and is no proof of how Discord behaves.
"""

from bot.bench.fake_discord.injection import Fault, NetworkFault, Refusal
from bot.bench.fake_discord.rate_limits import RateLimits
from bot.bench.fake_discord.records import Channel, Click, Message, OptionValue, User
from bot.bench.fake_discord.server import FakeDiscord

__all__ = [
    "Channel",
    "Click",
    "FakeDiscord",
    "Fault",
    "Message",
    "NetworkFault",
    "OptionValue",
    "RateLimits",
    "Refusal",
    "User",
]
