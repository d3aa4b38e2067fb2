import pytest

from j48py.data.dates import format_date, parse_date
from j48py.data.header import DEFAULT_DATE_FORMAT as ISO

DAY = 86_400_000


@pytest.mark.parametrize(
    ("pattern", "text", "value"),
    [
        (ISO, "2011-03-04T05:06:07", 1299215167000),
        (ISO, "2011-3-4T5:6:7", 1299215167000),
        (ISO, "2011-03-04T05:06:07.5+02:00", 1299207967500),
        (ISO, "1970-01-02", DAY),
        ("d/M/yyyy", "9/12/1965", -128217600000),
        ("dd MMM yyyy HH:mm Z", "02 FEBRUARY 2020 10:30 +0200", 1580632200000),
        ("yyyyMMdd", "19991231", 946598400000),
        ("yy", "50", -7305 * DAY),
        ("yy", "49", 28855 * DAY),
        ("D h a", "32 12 am", 31 * DAY),
        ("s.S", "1.5", 1005),
        ("h 'o''clock' X", "1 o'clock -01:30", 9_000_000),
        ("E d", "Fri 2", DAY),
        ("EEE MMM dd kk:mm:ss zzz yyyy", "Thu Jan 01 01:00:00 CET 1970", 0),
        ("YYYY-MM-dd", "1970-01-02", DAY),
        ("E d", "Mon 2", None),
        ("yyyy-MM-dd", "2023-02-30", None),
        ("yyyy-MM-dd", "2023-02-03T10", None),
        ("HH:mm", "24:00", None),
        ("yyyy D", "2023 366", None),
    ],
)
def test_parse(pattern, text, value):
    assert parse_date(text, pattern) == value


@pytest.mark.parametrize(
    ("pattern", "text", "javas"),
    [
        ("YYYY-ww-u", "2021-01-1", "2020-12-28"),
        ("YYYY-ww-u", "2021-01-7", "2020-12-27"),
        ("YYYY ww", "2020 10", "2020-03-01"),
        ("yyyy ww EEE", "2020 10 Wed", "2020-03-04"),
        ("yyyy-MM W EEE", "2020-03 2 Tue", "2020-03-10"),
        ("yyyy-MM F EEE", "2020-03 2 Tue", "2020-03-10"),
        ("yyyy-MM W", "2020-04 2", "2020-04-05"),
        ("yyyy-MM F", "2020-04 2", "2020-04-12"),
        ("yyyy-MM-dd ww W F", "2020-12-30 01 5 5", "2020-12-30"),
        ("LLL yyyy G", "Mar 2020 AD", "2020-03-01"),
        ("kk:mm", "24:30", "1970-01-01T00:30"),
        ("K:mm a", "0:30 PM", "1970-01-01T12:30"),
        ("yyyy zzzz", "2020 Central European Standard Time", "2019-12-31T23:00"),
        ("yyyy z", "2020 GMT+2:00", "2019-12-31T22:00"),
        ("yyyy Z", "2020 PST", "2020-01-01T08:00"),
    ],
)
def test_javas_other_letters(pattern, text, javas):
    assert parse_date(text, pattern) == parse_date(javas)


def test_a_zone_holds_for_dates_that_state_none():
    noon = parse_date("2020-07-01T16:00Z")
    assert parse_date("2020-07-01 12", "yyyy-MM-dd HH", "America/New_York") == noon
    assert (
        parse_date("2020-07-01T18:00", zone="GMT+02:00") == parse_date("2020-07-01T16:00Z", zone="Asia/Tokyo") == noon
    )
    assert format_date(noon, "HH", "America/New_York") == "12"


def test_format():
    moment = parse_date("1998-01-04T23:07:00.25")
    assert format_date(moment, "EEE MMM d yy h:mm a X") == "Sun Jan 4 98 11:07 PM Z"
    assert format_date(1609286400000, "G Y L LLL w W F u k K z Z") == "AD 2021 12 Dec 1 5 5 3 24 0 UTC +0000"
    assert format_date(moment) == "1998-01-04T23:07:00.250"
