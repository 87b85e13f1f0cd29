"""Years, from the many ways that dates are written. Day and month never matter."""

import re
from datetime import UTC, date, datetime, timedelta
from pathlib import PurePosixPath

from wsigraph.core.instance import Value

EARLIEST, LATEST = -4000, 2200
EARLIEST_IN_NAME = 1400  # smaller numbers in a file's name are more likely to count something
SPREADSHEET_EPOCH = date(1899, 12, 30)

NUMBER = re.compile(r"-?\d{1,13}(?=(\.\d+)?$)")
PLACEHOLDERS = {"0", "0.0", "0000", "-1", "-1.0", "9999", "9999.0", "99999"}  # for "unknown"
DAY_AND_MONTH = re.compile(r"\d\d?\.(?!0+$)\d\d?")
MONTH_AND_YEAR = re.compile(r"\d\d?\.\d{4}")
GROUPED = re.compile(r"[12][,.'\s]\d{3}")  # a year that a spreadsheet took for an amount
ERA = re.compile(r"(?i)(?:c\.? ?|ca\.? ?|a\.?d\.? ?)?(\d{1,4}) ?(?:(b\.?c\.?e?\.?)|a\.?d\.?|ce)?")
FOUR_DIGITS = re.compile(r"(?:^-|(?<!\d))\d{4}(?!\d)|^\d{4}(?=\d{4}T|\d{10}$)")
STANDING_ALONE = re.compile(r"(?<![^\W_])\d{4}(?![^\W_])")


def year_of(value: Value) -> int | None:
    text = str(value).strip()
    if GROUPED.fullmatch(text):
        text = text[0] + text[2:]
    if text in PLACEHOLDERS or DAY_AND_MONTH.fullmatch(text):
        return None
    if (number := NUMBER.match(text)) and not MONTH_AND_YEAR.fullmatch(text):
        return _year_of_number(int(number[0]))
    if era := ERA.fullmatch(text):
        return -int(era[1]) if era[2] else int(era[1])
    years = (int(digits) for digits in FOUR_DIGITS.findall(text))
    return next((year for year in years if EARLIEST <= year <= LATEST), None)


def year_in_name(name: str) -> int | None:
    """The one plausible year that stands by itself in a file's name."""
    numbers = map(int, STANDING_ALONE.findall(PurePosixPath(name).name))
    years = {year for year in numbers if EARLIEST_IN_NAME <= year <= date.today().year}
    return years.pop() if len(years) == 1 else None


def _year_of_number(number: int) -> int | None:
    if EARLIEST <= number <= LATEST:
        return number
    if 0 < number < 100_000:
        return (SPREADSHEET_EPOCH + timedelta(number)).year
    if re.fullmatch(r"(1\d|20)\d\d(0\d|1[0-2])([0-3]\d)?", str(number)):  # 196101 or 19610130
        return int(str(number)[:4])
    if abs(number) >= 10**8:  # Unix time, in seconds or milliseconds
        seconds = number if abs(number) < 10**10 else number // 1000
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).year
    return None
