"""A stand-in for Discord on 127.0.0.1, with enough REST and gateway for the real discord.py.

It follows Discord's documentation as far as it goes, and is no proof of how Discord behaves.
"""

from bot.bench.loopback.faults import Fault, Mishap, Refusal
from bot.bench.loopback.records import Channel, Click, Message, User
from bot.bench.loopback.server import Loopback

__all__ = ["Channel", "Click", "Fault", "Loopback", "Message", "Mishap", "Refusal", "User"]
