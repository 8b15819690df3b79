"""Sums of money as a player reads them."""

from engine.core.phrases import Number, Phrase, phrase


def money(amount: int) -> Phrase:
    return phrase("£{pounds}", pounds=Number(amount))


def brief(amount: int) -> Phrase:
    """Money in few characters, and still exact.

    >>> from engine.core.phrases import ENGLISH
    >>> [ENGLISH(brief(amount)) for amount in (250_000, 6_500_000, 12_345)]
    ['£250k', '£6.5m', '£12,345']
    """
    if amount == 0 or amount % 1_000:
        return money(amount)
    if amount < 1_000_000:
        return phrase("£{thousands}k", thousands=amount // 1_000)
    return phrase("£{millions}m", millions=Number(amount / 1_000_000, 3))


def roughly(estimate: float) -> Phrase:
    """An estimate of money, to two figures and without its sign.

    >>> from engine.core.phrases import ENGLISH
    >>> [ENGLISH(roughly(estimate)) for estimate in (1_234_567.8, -87_654, 187, 7.4)]
    ['£1.2m', '£88k', '£190', '£7']
    """
    amount = round(abs(estimate))
    return brief(round(amount, 2 - len(str(amount))))
