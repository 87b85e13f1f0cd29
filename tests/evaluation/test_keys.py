import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from wsigraph.core.errors import InputError
from wsigraph.evaluation.keys import labelling, read_key, write_key


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "a.key").write_bytes(content)
        return read_key(tmp_path / "a.key")

    return read


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (b"a/4 b/2 c/0", {"a": 1, "b": 0.5, "c": 0}),
        (b"a/4 b", {"a": 1, "b": 1}),
        (b"a/4 b/2 b/1", {"a": 1, "b": 1}),
        (b"a !! b/oops", {"a": 1}),
    ],
)
def test_weights_are_scaled_by_the_largest(read, labels, expected):
    assert read(b"w.n 1 " + labels) == {"w.n": {"1": expected}}


def test_a_key_saved_on_windows_or_from_a_spreadsheet(read):
    key = read(b"\xef\xbb\xbfw.n\t1\ta\t\r\n\r\nw.n  2 b\r\n")
    assert key == {"w.n": {"1": {"a": 1}, "2": {"b": 1}}}


def test_skipped_and_repeated_lines_are_noted(read, caplog):
    assert read(b"w.n 1 a\nw.n 2\nw.n 1 b\n") == {"w.n": {"1": {"b": 1}}}
    assert "1 line(s) have no label, from line 2" in caplog.text
    assert "1 line(s) replace an earlier one, from line 3" in caplog.text


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (b"a/0,5", "'a/0,5' is not a label"),
        (b"a/-1", "'a/-1' is not a label"),
        (b"a/nan", "'a/nan' is not a label"),
        (b"/1", "'/1' is not a label"),
        (b"a/0 b/0", "every weight is 0"),
        (b"caf\xe9", "not UTF-8"),
    ],
)
def test_a_malformed_line_gets_its_file_line_and_cause(read, labels, cause):
    with pytest.raises(InputError, match=rf"a\.key, line 2: {cause}"):
        read(b"w.n 1 a\nw.n 2 " + labels)


def test_a_file_that_is_no_key_is_refused(read, tmp_path):
    with pytest.raises(InputError, match="no line has a label"):
        read(b"w.n,1,a\n")
    with pytest.raises(InputError, match="Cannot read"):
        read_key(tmp_path / "missing.key")


@settings(max_examples=40, deadline=None, derandomize=True)
@given(arrays(float, (5, 3), elements=st.floats(0, 1)).filter(np.any))
def test_a_written_key_reads_back_the_same_with_the_best_sense_first(tmp_path_factory, weights):
    key = {"w.n": labelling("01234", weights)}
    write_key(key, path := tmp_path_factory.mktemp("keys") / "out.key")
    assert read_key(path) == key
    for id, labels in read_key(path)["w.n"].items():
        assert next(iter(labels)) == f"s{weights[int(id)].argmax() + 1}"
        assert min(labels.values()) > 0
