"""The options that every table has, whatever its game."""

from bot.game import Setting

TIMING = Setting(
    "timing",
    "Timing",
    {
        "daily": "About a day for each move, with reminders.",
        "live": "Five minutes for each move.",
        "relaxed": "No deadlines, and one reminder.",
    },
)
AUTOMATIC = Setting(
    "automatic",
    "Automatic moves",
    {
        "separate": "A message for each.",
        "gathered": "A run of them shares one message.",
    },
)
SETTINGS = (TIMING, AUTOMATIC)

EDITION = "edition"  # the key for the name of a host's edition, if one was chosen
DEFAULTS = {setting.key: next(iter(setting.values)) for setting in SETTINGS}
