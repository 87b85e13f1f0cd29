from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.dates import year_in_name, year_of

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize(
    ("year", "spellings"),
    [
        (1961, [1961, "1961.0", "1,961", "1961-01-30", "30/01/1961", "1/30/1961", "30 Jan 1961"]),
        (1961, [22311, 19610130, 196101, 1961013010, "1961-01-30T10:00:00+0100", -281491200]),
        (1961, ["c. 1961", "ca.1961", "[1961?]", "Spring 1961", "1961Q3", "Q3 1961", "1961-01"]),
        (1961, ["1961-63", "1961–1963", "1961/2", "1961-01-30/1962-02-05", "May 1961 to May 1962"]),
        (1961, ["1961-00-00", "1961-03-00", 19610000, "10 Feb 1961/2", "London, 1961", "1961."]),
        (1961, ["30. März 1961", "3 août 1961", "5 марта 1961 г.", "1961年3月5日", "1961年"]),
        (2013, ["Tue Mar 05 08:15:00 +0000 2013", "Tue, 5 Mar 2013 08:15:00 -0500 (EST)"]),
        (2013, ["05/Mar/2013:08:15:00 +0000", "2013-03-05 08:15 Pacific Time", "2013 г."]),
        (2020, [1600000000, 1600000000000, 1600000000000000, "2020s", "03.2020", "2020-W03"]),
        (2024, [202401151230, 2024011512, 20240115123059, "20240115T1230"]),
        (800, [800, "800 AD", "A.D. 800", "0800-12-25", "800-850"]),
        (-44, [-44, "44 BC", "44 B.C.E.", "44 BCE", "-0044-03-15", "c. 44 BC", "44 BC - 14 AD"]),
        (-1200, ["1200-1100 BC", "1200–1100 BCE", "1200 BC - 1100 BC"]),
        (None, ["unknown", "n.d.", True, 0, -1, -999, 9999, "0001-01-01", "9999-12-31", ""]),
        (None, [98, "03", "1/2/24", "30-Jan-61", "5.3", "12:30", "5 Mar 13 08:15 +1300", 2563]),
        (None, ["vol. 1234", "1230 hrs", "ID-2045", "1234-5678", "+0500", 99999, "19th century"]),
    ],
)
def test_dates(year, spellings):
    assert {spelling: year_of(spelling) for spelling in spellings} == dict.fromkeys(spellings, year)


def test_a_date_in_the_language_of_the_corpus():
    assert year_of("5 października 1961", "pl") == 1961


@settings(max_examples=60)
@given(st.datetimes(datetime(1000, 1, 1), datetime(2025, 1, 1), timezones=st.just(UTC)))
def test_any_moment_in_any_usual_layout(moment):
    layouts = ["%a %b %d %H:%M:%S -0500 %Y", "%d.%m.%Y %H:%M", "%m/%d/%Y", "%B %d, %Y", "%Y%m%d"]
    spellings = [moment.isoformat(), format_datetime(moment), *map(moment.strftime, layouts)]
    assert {year_of(spelling) for spelling in spellings} == {moment.year}


@settings(max_examples=200, deadline=None)
@given(st.text("0129 -/.:+TBCQs٣²", max_size=20))
def test_no_value_is_an_error(text):
    assert year_of(text) is None or -4000 <= year_of(text) <= 2200


def test_years_in_names():
    names = ["1961-Kennedy.txt", "a/fic_1835_7016.txt", "doc0412.txt", "doc1961.txt", "1900-1950"]
    assert [year_in_name(name) for name in names] == [1961, 1835, None, None, None]


def test_tweets(uses):
    found = uses(CASES / "03-twitter-date/tweets.jsonl", "stream")
    assert [use.document.year for use in found] == [2013, 2020]


def test_a_year_of_two_digits_is_reported(uses):
    path = CASES / "28-years/yy.csv"
    assert [use.document.year for use in uses(path)] == [None, None]
    assert "without a clear year" in str(Corpus.open(path).summary)


def test_of_two_date_columns_the_one_taken_is_named(uses):
    path = CASES / "28-years/dates2.csv"
    assert uses(path)[0].document.year == 1850
    assert "dated by date_written and not created" in str(Corpus.open(path).summary)
    assert uses(path, date_column="created")[0].document.year == 2024


def test_the_time_of_a_record_does_not_fill_an_empty_year(write, uses):
    path = write("a.csv", "year,created,text\n,2024-01-03,A bank.\n1850,2024-01-03,Two banks.\n")
    assert [use.document.year for use in uses(path)] == [None, 1850]


def test_a_column_that_may_be_the_date_is_offered(write, uses):
    path = write("a.csv", "birth_year,text\n1850,A bank.\n")
    assert uses(path)[0].document.year is None
    assert "could date by birth_year" in str(Corpus.open(path).summary)


def test_the_date_in_a_metadata_table_comes_first(write, uses):
    table = write("about.csv", "id,date\nx,1850\n")
    (use,) = uses(write("a.csv", "id,year,text\nx,2020,A bank.\n"), metadata=str(table))
    assert use.document.year == 1850
