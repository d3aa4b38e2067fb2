"""Time zones, under the names that Java gives them."""

import re
from datetime import UTC, timedelta, timezone, tzinfo

from j48py.core.errors import DataError

# Hours ahead of UTC. IST is left out: it stands for India, Ireland and Israel alike.
_NAMES_BY_HOURS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST,AKDT,Pacific Standard Time",
    -7: "MST,PDT,Mountain Standard Time,Pacific Daylight Time",
    -6: "CST,MDT,Central Standard Time,Mountain Daylight Time",
    -5: "EST,CDT,COT,Eastern Standard Time,Central Daylight Time",
    -4: "AST,EDT,CLT,Eastern Daylight Time",
    -3.5: "NST",
    -3: "ADT,ART,BRT",
    -2.5: "NDT",
    0: "Z,UTC,GMT,WET,Coordinated Universal Time,Greenwich Mean Time",
    1: "CET,MET,BST,WEST,WAT,Central European Standard Time,Central European Time,British Summer Time",
    2: "EET,CEST,MEST,CAT,SAST,Central European Summer Time,Eastern European Standard Time",
    3: "EEST,MSK,EAT,IDT,TRT,Eastern European Summer Time",
    3.5: "IRST",
    4: "GST",
    5: "PKT",
    5.5: "India Standard Time",
    7: "ICT,WIB",
    8: "AWST,HKT,MYT,SGT,China Standard Time",
    9: "JST,KST,Japan Standard Time",
    9.5: "ACST",
    10: "AEST,Australian Eastern Standard Time",
    10.5: "ACDT",
    11: "AEDT,Australian Eastern Daylight Time",
    12: "NZST,New Zealand Standard Time",
    13: "NZDT,New Zealand Daylight Time",
}
_HOURS = {name.lower(): hours for hours, names in _NAMES_BY_HOURS.items() for name in names.split(",")}
_OFFSET = r"(?:GMT|UTC)?[+-](?:\d\d?:[0-5]\d|\d\d(?:[0-5]\d)?)"
ZONE_IN_A_DATE = f"(?>{_OFFSET}|(?i:{'|'.join(sorted(_HOURS, key=len, reverse=True))}))"


def minutes_ahead(zone: str) -> int:
    """Of text that matches ZONE_IN_A_DATE."""
    if zone.lower() in _HOURS:
        return round(60 * _HOURS[zone.lower()])
    digits = re.sub(r"\D", "", zone)
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    return (60 * hours + minutes) * (-1 if "-" in zone else 1)


def time_zone(name: str) -> tzinfo:
    """By a name such as America/New_York, or one that a date may hold."""
    if name == "UTC":
        return UTC
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        if re.fullmatch(ZONE_IN_A_DATE, name, re.ASCII) and abs(minutes_ahead(name)) < 24 * 60:
            return timezone(timedelta(minutes=minutes_ahead(name)))
    raise DataError(f"the time zone {name[:60]!r} is not known here. Try: pip install --upgrade tzdata")
