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
        ("E d", "Mon 2", None),
        ("yyyy-MM-dd", "2023-02-30", None),
        ("yyyy-MM-dd", "2023-02-03T10", None),
        ("HH:mm", "24:00", None),
        ("yyyy D", "2023 366", None),
    ],
)
def test_parse(pattern, text, value):
    assert parse_date(text, pattern) == value


def test_format():
    moment = parse_date("1998-01-04T23:07:00.25")
    assert format_date(moment, "EEE MMM d yy h:mm a X") == "Sun Jan 4 98 11:07 PM Z"
    assert format_date(moment) == "1998-01-04T23:07:00.250"
