"""Money, plurals and lists as a player reads them."""

from collections.abc import Iterable


def money(amount: int) -> str:
    """
    >>> money(250_000)
    '£250,000'
    """
    return f"£{amount:,}"


def brief(amount: int) -> str:
    """Money in few characters, and still exact.

    >>> brief(250_000), brief(6_500_000), brief(12_345)
    ('£250k', '£6.5m', '£12,345')
    """
    if amount == 0 or amount % 1_000:
        return money(amount)
    if amount < 1_000_000:
        return f"£{amount // 1_000}k"
    return f"£{amount / 1_000_000:.3f}".rstrip("0").rstrip(".") + "m"


def roughly(estimate: float) -> str:
    """An estimate of money, to two figures and without its sign.

    >>> roughly(1_234_567.8), roughly(-87_654), roughly(187), roughly(7.4)
    ('£1.2m', '£88k', '£190', '£7')
    """
    amount = round(abs(estimate))
    return brief(round(amount, 2 - len(str(amount))))


def count(number: int, noun: str, plural: str | None = None) -> str:
    """
    >>> count(1, "film"), count(2, "story", "stories")
    ('1 film', '2 stories')
    """
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], word: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    *others, last = list(items) or ["nothing"]
    return f"{', '.join(others)} {word} {last}" if others else last
