"""The words and letters that multiply a typed amount, in the languages that Discord speaks."""

THOUSAND, MILLION, BILLION = 10**3, 10**6, 10**9


def _each(words: str, value: int) -> dict[str, int]:
    return dict.fromkeys(words.split(), value)


# These mean the same to everyone who would type them.
_EVERYWHERE = {
    "": 1,
    **_each("k к thousand thousands grand tsd tausend mille mila duizend tusen tusind", THOUSAND),
    **_each("tys tis тыс тис ezer bin ribu rb nghìn ngàn 千 천", THOUSAND),
    **_each("万 萬 만", 10_000),
    **_each("lakh lakhs lac lacs", 100_000),
    **_each("m м mn mln mio млн million millions millionen millón millon millones", MILLION),
    **_each("milhão milhao milhões milhoes milione milioni miljoen miljon miljoner", MILLION),
    **_each("milion miliony milionów milyon millió juta jt triệu 百万 百萬 백만", MILLION),
    **_each("crore crores", 10_000_000),
    **_each("億 亿 억", 100_000_000),
    **_each("bn mrd mld млрд milliard milliarde", BILLION),
}

# These depend on who types them. In a language that is not listed, they are not guessed at.
_BY_LANGUAGE = {
    "mil": _each("es pt", THOUSAND) | _each("en cs hr ro", MILLION),
    "mill": _each("en da de no", MILLION),  # in Spanish, short for millones or a slip for mil
    "mi": _each("pt", MILLION),
    "mm": _each("en", MILLION),  # mil millones in Spanish
    "b": _each("en", BILLION) | _each("tr", THOUSAND),
    "billion": _each("en", BILLION) | _each("da de fr no", MILLION * MILLION),
}
_BY_LANGUAGE["mils"] = _BY_LANGUAGE["mills"] = _each("en", MILLION)


def is_unit(word: str) -> bool:
    return word in _EVERYWHERE or word in _BY_LANGUAGE


def unit_value(word: str, language: str) -> int | None:
    """What a unit multiplies by, or None if it cannot be told in this language.

    >>> unit_value("mil", "es"), unit_value("mil", "en"), unit_value("mil", "fr")
    (1000, 1000000, None)
    """
    return _EVERYWHERE.get(word) or _BY_LANGUAGE[word].get(language)
