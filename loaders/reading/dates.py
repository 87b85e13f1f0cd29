"""The year of a date. The order of day and month never matters.

dateutil reads timestamps and English dates, and dateparser those of other languages. What is left
here is what neither knows: bare numbers, eras, ranges and approximations.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from pathlib import PurePosixPath
from typing import Any

from wsigraph.core.instance import Value

EARLIEST, LATEST = -4000, 2200
EARLIEST_IN_NAME = 1400  # smaller numbers in a file's name are more likely to count something
LONGEST = 100  # characters
SPREADSHEET_EPOCH = date(1899, 12, 30)
SERIAL_NUMBERS = range(10_000, 60_000)  # of days: 1927 to 2064
# By the number of digits: 19610130, and Unix time in seconds down to nanoseconds.
STAMPS = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
TICKS_A_SECOND = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 16: 10**6, 19: 10**9}
# Tried beside the corpus's own. With all of dateparser's 200, one bad value takes 0.1 s.
LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "ru", "zh", "ja", "ko"]

NUMBER = re.compile(r"(-?\d+)(?:\.\d+)?")
GROUPED = re.compile(r"([12])[,.'\s](\d{3})")  # a year that a spreadsheet took for an amount
DIGITS = re.compile(r"\d{3,}")
FOUR_DIGITS = re.compile(r"(?<![^\W_])\d{4}(?![^\W_])")
BEFORE_CHRIST = re.compile(r"(?i)(\d{1,4})(?: ?[-–/] ?\d{1,4})? ?(?:b\.? ?ce?|v\. ?chr)\b.*")
SIGNED = re.compile(r"-(\d{4})(?:-\d\d){1,2}")
AFTER_CHRIST = re.compile(
    r"(?i)a\.?d\.? ?(\d{1,4})|(\d{1,4}) ?(?:a\.?d|c\.?e|n\. ?chr|[гr年년])\.?"
)
VAGUENESS = re.compile(
    r"""(?ix) [\[\]()?~©]
    | \b (?: ca? | circa | about | around | approx | um | vers | ок | early | mid | late
           | spring | summer | autumn | fall | winter ) [.\s-]* (?=\d)
    | (?<=\d{3}0) ['’]?s \b | [\s-]? q[1-4] \b [\s-]?
    | (?<=\d{4}) (?: [-/.]? (?:00|xx|uu) ){1,2} $ | (?<=\d{4}-\d\d) -(?:00|xx|uu) $"""
)
RANGE = re.compile(r"(.*?\d{3}(?:-\d\d-\d\d)?) ?(?:[-–—/]|to|or|and) ?(\d\d?|.*\d{3}.*)")
TIME = re.compile(r"(.*\d{4}.*?)[ :T_]\d\d?:\d\d.*")  # after the date, in any zone
IMPRINT = re.compile(r"\D+, (\d{4})\.?")  # London, 1601


def year_of(value: Value, language: str = "en") -> int | None:
    """The year of a date, or the first of a range; None unless the value is clearly a date.

    >>> [year_of(value) for value in ("30 Jan 1961", "c. 1200-1100 BC", "1/2/24", "room 1961")]
    [1961, -1200, None, None]
    """
    text = str(value).strip()
    year = _year(text, language) if len(text) <= LONGEST else None
    return year if year and EARLIEST <= year <= LATEST else None


def year_in_name(name: str) -> int | None:
    """The one plausible year that stands by itself in a file's name."""
    numbers = map(int, FOUR_DIGITS.findall(PurePosixPath(name).name))
    years = {year for year in numbers if EARLIEST_IN_NAME <= year <= date.today().year}
    return years.pop() if len(years) == 1 else None


@lru_cache(maxsize=2**16)
def _year(text: str, language: str) -> int | None:
    if grouped := GROUPED.fullmatch(text):
        return int(grouped[1] + grouped[2])
    if (number := NUMBER.fullmatch(text)) and (year := _of_number(int(number[1]))):
        return year
    with suppress(ValueError):
        year = datetime.fromisoformat(text).year
        return year if year > 1 else None  # the year 1 is a database's "unknown"
    if (plain := VAGUENESS.sub("", text).strip()) != text:
        return _year(plain, language)
    if timed := TIME.fullmatch(text):
        return _year(timed[1].rstrip(", "), language)
    if era := BEFORE_CHRIST.fullmatch(text) or SIGNED.fullmatch(text):
        return -int(era[1])
    if era := AFTER_CHRIST.fullmatch(text) or IMPRINT.fullmatch(text):
        return int(era[1] or era[2])
    if text.lstrip("-").isdecimal() or not DIGITS.search(text):
        return None
    return _of_english(text) or _of_range(text, language) or _of_foreign(text, language)


def _of_number(number: int) -> int | None:
    """98 may be 1898 or 1998, and -1 stands for "unknown"."""
    if 100 <= number <= LATEST or EARLIEST <= number < -1:
        return None if number in (-9, -99, -999) else number
    if number in SERIAL_NUMBERS:
        return (SPREADSHEET_EPOCH + timedelta(number)).year
    stamped, counted = _of_stamp(str(number)), _of_unix_time(number)
    # 1501011512 fits both. In twelve digits, Unix time would lie before 2002, which is rare.
    return (counted or stamped) if number < 10**10 else (stamped or counted)


def _of_stamp(digits: str) -> int | None:
    with suppress(KeyError, ValueError):
        layout = STAMPS[len(digits)]
        moment = datetime.strptime(digits, layout)
        if moment.strftime(layout) == digits and moment.year <= LATEST:
            return moment.year
    return None


def _of_unix_time(number: int) -> int | None:
    if not (ticks := TICKS_A_SECOND.get(len(str(abs(number))))):
        return None
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=number // ticks)
    return moment.year if moment <= datetime.now(UTC) else None


def _of_english(text: str) -> int | None:
    from dateutil.parser import parse

    with suppress(ValueError, ArithmeticError):
        moment = parse(text, default=datetime(4, 1, 1), ignoretz=True)  # 4 has a 29 February
        return _if_written(moment.year, text)
    return None


def _of_range(text: str, language: str) -> int | None:
    if not (ends := RANGE.fullmatch(text)) or not (first := _year(ends[1], language)):
        return None
    last = first if len(ends[2]) <= 2 else _year(ends[2], language)
    return first if last and first <= last <= LATEST else None


def _of_foreign(text: str, language: str) -> int | None:
    with suppress(ValueError, ArithmeticError):
        if moment := _foreign_parser(language).get_date_data(text).date_obj:
            return _if_written(moment.year, text)
    return None


@cache
def _foreign_parser(language: str) -> Any:
    from dateparser.data import language_order
    from dateparser.date import DateDataParser

    languages = [code for code in dict.fromkeys([language, *LANGUAGES]) if code in language_order]
    settings: Any = {"REQUIRE_PARTS": ["year", "month"], "PARSERS": ["absolute-time"]}
    return DateDataParser(languages, use_given_order=True, settings=settings)


def _if_written(year: int, text: str) -> int | None:
    """Both libraries guess the century of a year with two digits, and supply a missing year."""
    written = (int(digits[:4]) for digits in DIGITS.findall(text))
    return year if year >= 100 and year in written else None
