"""Names for tables whose creators give none."""

# Old tables are named from these by their ids, so the lists must not change.
_FIRST = """Night Silver Velvet Golden Quiet Lucky Midnight Scarlet Wandering Clever Copper Daring
Emerald Gentle Happy Ivory Jolly Lively Merry Nimble Northern Plucky Royal Sunday Twilight Amber
Brave Cosmic Dapper Early Frosty"""
_SECOND = """Owls Foxes Badgers Herons Otters Magpies Tigers Pandas Ravens Lions Hares Falcons
Dolphins Penguins Beavers Swifts Wolves Puffins Zebras Koalas Robins Llamas Geckos Bears Cranes
Lemurs Moles Stags Seals"""


def made_up_name(number: int) -> str:
    """The lists' lengths share no factor, so 899 numbers in a row give different names.

    >>> made_up_name(0), len({made_up_name(number) for number in range(899)})
    ('Night Owls', 899)
    """
    first, second = _FIRST.split(), _SECOND.split()
    return f"{first[number % len(first)]} {second[number % len(second)]}"
