"""Abbreviations, as the places that people mean: whoever says EST changes their clock in March."""

from bot.zones.choice import ZoneChoice, ZoneReading

_CENTRAL = ZoneChoice("America/Chicago", "US Central time")
_ATLANTIC = ZoneChoice("America/Halifax", "Canadian Atlantic time")

# Each has its usual meaning, then any places that use the name and keep other clocks.
_USUAL: dict[str, tuple[ZoneChoice, ...]] = {
    "et, est, edt, eastern, us eastern, east coast": (
        ZoneChoice("America/New_York", "US Eastern time"),
    ),
    "ct, cdt, central, us central": (_CENTRAL,),
    "mt, mst, mdt, mountain, us mountain": (
        ZoneChoice("America/Denver", "US Mountain time"),
        ZoneChoice("America/Phoenix", "Arizona"),
    ),
    "pt, pst, pdt, pacific, us pacific, west coast": (
        ZoneChoice("America/Los_Angeles", "US Pacific time"),
    ),
    "akst, akdt": (ZoneChoice("America/Anchorage", "Alaska"),),
    "hst": (ZoneChoice("Pacific/Honolulu", "Hawaii"),),
    "adt, atlantic": (_ATLANTIC,),
    "nst, ndt": (ZoneChoice("America/St_Johns", "Newfoundland"),),
    "brt": (ZoneChoice("America/Sao_Paulo", "Brasília time"),),
    "art": (ZoneChoice("America/Argentina/Buenos_Aires", "Argentina"),),
    "clt, clst": (ZoneChoice("America/Santiago", "Chile"),),
    "cot": (ZoneChoice("America/Bogota", "Colombia"),),
    "pet": (ZoneChoice("America/Lima", "Peru"),),
    "gmt, greenwich mean": (ZoneChoice("UTC"), ZoneChoice("Europe/London", "United Kingdom")),
    "utc, z, coordinated universal": (ZoneChoice("UTC"),),
    "bst, british": (ZoneChoice("Europe/London", "United Kingdom"),),
    "wet, west, western european": (ZoneChoice("Europe/Lisbon", "Western European time"),),
    "cet, cest, met, mez, mesz, central european, central europe": (
        ZoneChoice("Europe/Berlin", "Central European time"),
    ),
    "eet, eest, eastern european": (ZoneChoice("Europe/Athens", "Eastern European time"),),
    "msk": (ZoneChoice("Europe/Moscow", "Moscow"),),
    "trt": (ZoneChoice("Europe/Istanbul", "Turkey"),),
    "idt": (ZoneChoice("Asia/Jerusalem", "Israel"),),
    "wat": (ZoneChoice("Africa/Lagos", "West Africa time"),),
    "cat": (ZoneChoice("Africa/Maputo", "Central Africa time"),),
    "eat": (ZoneChoice("Africa/Nairobi", "East Africa time"),),
    "sast": (ZoneChoice("Africa/Johannesburg", "South Africa"),),
    "gst, gulf": (ZoneChoice("Asia/Dubai", "Gulf time"),),
    "pkt": (ZoneChoice("Asia/Karachi", "Pakistan"),),
    "indian": (ZoneChoice("Asia/Kolkata", "India"),),
    "npt": (ZoneChoice("Asia/Kathmandu", "Nepal"),),
    "ict": (ZoneChoice("Asia/Bangkok", "Indochina time"),),
    "wib": (ZoneChoice("Asia/Jakarta", "Western Indonesia"),),
    "wita, bali": (ZoneChoice("Asia/Makassar", "Central Indonesia"),),
    "wit": (ZoneChoice("Asia/Jayapura", "Eastern Indonesia"),),
    "sgt": (ZoneChoice("Asia/Singapore", "Singapore"),),
    "myt": (ZoneChoice("Asia/Kuala_Lumpur", "Malaysia"),),
    "hkt": (ZoneChoice("Asia/Hong_Kong", "Hong Kong"),),
    "pht": (ZoneChoice("Asia/Manila", "Philippines"),),
    "jst": (ZoneChoice("Asia/Tokyo", "Japan"),),
    "kst": (ZoneChoice("Asia/Seoul", "South Korea"),),
    "awst, australian western": (ZoneChoice("Australia/Perth", "Western Australia"),),
    "acst, acdt, australian central": (
        ZoneChoice("Australia/Adelaide", "South Australia"),
        ZoneChoice("Australia/Darwin", "Northern Territory"),
    ),
    "aet, aest, aedt, australian eastern": (
        ZoneChoice("Australia/Sydney", "Australian Eastern time"),
        ZoneChoice("Australia/Brisbane", "Queensland"),
    ),
    "nzt, nzst, nzdt": (ZoneChoice("Pacific/Auckland", "New Zealand"),),
}
_AMBIGUOUS = {
    "ist": (
        ZoneChoice("Asia/Kolkata", "India"),
        ZoneChoice("Europe/Dublin", "Ireland"),
        ZoneChoice("Asia/Jerusalem", "Israel"),
    ),
    "cst": (
        _CENTRAL,
        ZoneChoice("America/Mexico_City", "Mexico, Central America or Saskatchewan"),
        ZoneChoice("Asia/Shanghai", "China or Taiwan"),
        ZoneChoice("America/Havana", "Cuba"),
    ),
    "ast": (
        _ATLANTIC,
        ZoneChoice("America/Puerto_Rico", "Eastern Caribbean"),
        ZoneChoice("Asia/Riyadh", "Arabia"),
    ),
    "sst": (ZoneChoice("Asia/Singapore", "Singapore"), ZoneChoice("Pacific/Pago_Pago", "Samoa")),
}

ABBREVIATIONS = {
    name: ZoneReading(choices) for names, choices in _USUAL.items() for name in names.split(", ")
} | {name: ZoneReading(choices, certain=False) for name, choices in _AMBIGUOUS.items()}
