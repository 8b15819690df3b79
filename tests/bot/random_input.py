"""Random command options and form text for the monkey: plausible, or meant to break something."""

from discord import AppCommandOptionType as Kind

from tests.made_up_language import in_english

LONGEST_OPTION = 6000  # what Discord lets through when a command sets no limit
LARGEST_INTEGER = 2**53 - 1
_FILE_NAME = "file.toml"

HOSTILE = (
    *("@everyone", "<@1> <@&2> <#3>", "**", "```", "||x", "[a](https://a.invalid)", "# big", "\\"),
    *("{0}{player}{", "%s%n", "'; DROP TABLE tables;--", "../../x", "\x00", "a\nb", "\u202eabc"),
    *(
        "\u200b",
        "\u3164",
        "🎬",
        "👨‍👩‍👧",
        "猫",
        "مرحبا",
        "é" + "\u0301" * 30,
        "ǅß\ufdfa",
        "²",
        "٣",
        "½",
    ),
    *("-1", "0", "1e999", "nan", "9" * 30, "1,2,3", ",", ":", "(", "()", "&", "#1", "page:1"),
)
FILLERS = ("9", "W", "*", "_@", "🎬", "a ", "1,", "\ufdfa")  # repeated up to the limit
LIKELY = ("1", "2", "3", "+1", "50k", "100k", "250k", "1m", "£180", "none", "all", "22-7", "UTC")
PROSE = ("Rex", "Lola", "Stunt driver", "The last reel", "One stormy night", "Goon")


class RandomInput:
    def __init__(self, random, people, channels, roles):
        self._random = random
        self._people = people
        self._channels = channels
        self._roles = roles
        self.typed = {_FILE_NAME}

    def text(self, least, most, *, hostile, hint=""):
        random = self._random
        if not hostile:
            wants_amount = any(
                word in in_english(hint).lower() for word in ("£", "0k", "amount", "price", "cash")
            )
            text = random.choice(LIKELY if wants_amount else LIKELY + PROSE * 3)
        elif random.random() < 0.3:
            text = random.choice(FILLERS) * most
        else:
            text = random.choice(HOSTILE)
        self.typed.add(text := text[:most].ljust(least, "x"))
        return text

    def value(self, option, *, hostile):
        """A value that Discord would accept for a command's option."""
        random = self._random
        if option.get("choices"):
            return random.choice(option["choices"])["value"]
        match Kind(option["type"]):
            case Kind.boolean:
                return random.random() < 0.6
            case Kind.user:
                return random.choice(self._people)
            case Kind.channel:
                return random.choice(self._channels)
            case Kind.role:
                return random.choice(self._roles)
            case Kind.attachment:
                return _FILE_NAME, self.text(1, LONGEST_OPTION, hostile=hostile).encode()
            case Kind.integer:
                least = option.get("min_value", -LARGEST_INTEGER)
                most = option.get("max_value", LARGEST_INTEGER)
                likely = min(max(random.randint(0, 10), least), most)
                return random.choice((least, most)) if hostile else likely
            case Kind.string:
                least, most = option.get("min_length", 1), option.get("max_length", LONGEST_OPTION)
                return self.text(least, most, hostile=hostile, hint=option["description"])
            case other:
                raise NotImplementedError(other)

    def form(self, modal, *, hostile):
        fields = ((row["label"], row["component"]) for row in modal["components"])
        return {
            field["custom_id"]: self._field(label, field, hostile)
            for label, field in fields
            if field["required"] or self._random.random() < 0.5
        }

    def _field(self, label, field, hostile):
        if "options" in field:
            values = [option["value"] for option in field["options"]]
            return self._random.sample(values, self._random.randint(1, field["max_values"]))
        hint = f"{label} {field['placeholder']}"
        return self.text(1, field["max_length"], hostile=hostile, hint=hint)
