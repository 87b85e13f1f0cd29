import bz2
import gzip
import lzma
import os
import tempfile
import textwrap
import threading
import unicodedata
import zipfile

import pytest

from wsigraph.core.errors import InputError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.formats import lines
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.stream import find_uses

SENTENCES = [
    "The bank by the café opened in May, and it’s been busy from morning to night ever since.",
    "Two Banks, “old” ones with marble halls, failed in the winter and nobody knew why.",
    "We sat on the river bank for most of the afternoon and watched the naïve ducks go by.",
]
TEXT = "\n".join(SENTENCES) + "\n"
BANK = [Lemma("bank")]


def pipe(monkeypatch, text):
    stdin = tempfile.TemporaryFile()  # noqa: SIM115
    stdin.write(text.encode())
    stdin.seek(0)
    monkeypatch.setattr("sys.stdin", stdin)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(" ", "\xa0"),
        unicodedata.normalize("NFD", TEXT),
        " ".join(SENTENCES),
        textwrap.fill(TEXT, 50),
        textwrap.fill(TEXT, 72),
        "A new first line.\n" + TEXT,
    ],
)
def test_a_file_as_people_save_it_gives_the_same_instances(write, uses, saved):
    clean, other = uses(write("clean/a.txt", TEXT)), uses(write("other/a.txt", saved))
    assert [use.text for use in other] == SENTENCES
    assert [(use.id, use.form) for use in other] == [(use.id, use.form) for use in clean]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(write, uses, suffix, module):
    packed = module.compress(TEXT.encode())
    assert [use.text for use in uses(write(f"a.txt.{suffix}", packed))] == SENTENCES
    with pytest.raises(InputError, match="cannot be read or unpacked"):
        uses(write(f"cut.txt.{suffix}", packed[:-20]))


def test_a_zip_archive_is_a_folder(write, uses):
    with zipfile.ZipFile(path := write("a.zip", b""), "w") as archive:
        archive.writestr("x/1900.txt", SENTENCES[0])
        archive.writestr("x/b.csv.gz", gzip.compress(b"text\nA bank.\n"))
        archive.writestr("__MACOSX/x/._1900.txt", "bank")
    found = [(use.document.name, use.document.year) for use in uses(path)]
    assert found == [("x/1900.txt", 1900), ("x/b.csv#1", None)]


def test_positions_point_into_the_file(write, uses):
    text = "Title\n\n" + textwrap.fill(TEXT, 60)
    for use in uses(write("a.txt", text)):
        assert text[use.position + use.start : use.position + use.end] == use.form


def test_a_folder_counts_what_it_skips(write):
    write("1961-Kennedy.txt", SENTENCES[0])
    write("deep/doc0412.txt", SENTENCES[1])
    write("empty.txt", "")
    write("README.md", "The bank corpus")
    write("scan.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    write("blob", bytes(range(256)) * 4)
    corpus = Corpus.open(write("figures.csv", "a,b\n1,2\n").parent)
    documents = [use.document for use in corpus.find(*BANK, 10, 0).instances]
    assert [(d.name, d.year) for d in documents] == [
        ("1961-Kennedy.txt", 1961),
        ("deep/doc0412.txt", None),
    ]
    assert {cause: count for cause, (count, _) in corpus.summary.skipped.items()} == {
        "empty files": 1,
        "files that are not text or in a known format": 2,
        "files that could not be read": 1,
        "hidden, README and licence files": 1,
    }
    assert "`text_column=`" in str(corpus.summary)
    assert "year in their file's name: 1 (1961-Kennedy.txt)" in str(corpus.summary)


def test_files_are_counted_by_format_and_encoding(write):
    write("a.txt", TEXT)
    write("b.txt", TEXT.encode("cp1252"))
    summary = Corpus.open(write("c.csv", "text\nA bank.\n").parent).summary
    assert summary.formats == {"text": 2, "csv": 1}
    assert summary.encodings == {"utf-8": 2, "cp1252": 1}


def test_globs_and_names_that_look_like_them(write, uses):
    write("x [1]/deep/a.txt", SENTENCES[0])
    folder = write("x [1]/b.md", SENTENCES[1]).parent
    assert len(uses(folder)) == 2
    assert [use.document.name for use in uses(f"{folder}/**/*.txt")] == ["deep/a.txt"]
    assert Corpus.open(f"{folder}/*.md").names == ["x [1]"]


def test_bad_sources_name_the_remedy(write):
    with pytest.raises(InputError, match="does not exist"):
        Corpus.open("no-such-file.txt")
    with pytest.raises(InputError, match="list of strings"):
        Corpus.open("A whole text about a bank. " * 500)
    with pytest.raises(InputError, match=r"no text in a\.txt"):
        Corpus.open(write("a.txt", " \n"))
    with pytest.raises(InputError, match="`format=`"):
        Corpus.open(write("a.ps", "%!PS bank"))
    with pytest.raises(UsageError, match="Row 1"):
        Corpus.open(["a bank", ["a", 5]])
    with pytest.raises(UsageError, match="choose from"):
        Corpus.open(write("b.txt", TEXT), ReadOptions(format="doc"))
    with pytest.raises(UsageError, match="no encoding"):
        Corpus.open(write("b.txt", TEXT), ReadOptions(encoding="klingon"))


def test_an_encoding_that_changes_late_names_the_option(write, uses):
    path = write("a.txt", b"Plain words.\n" * 90_000 + "A café bank.".encode("cp1252"))
    with pytest.raises(InputError, match="`encoding=`"):
        uses(path)
    assert uses(path, encoding="cp1252")[0].text == "A café bank."


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_cyrillic_gets_character_offsets(write, uses, encoding):
    (use,) = uses(write("a.txt", "Старый ЗАМОК стоит на горе.".encode(encoding)), "замок", "xx")
    assert (use.start, use.end, use.form) == (7, 12, "ЗАМОК")


@pytest.mark.parametrize(
    ("language", "encoding", "lemma", "text"),
    [
        ("en", "cp1252", "bank", "The bank didn´t pay ½ of it."),
        ("pl", "cp1250", "książę", "Zamek stał na łące, a książę żył w nim długo."),
        ("tr", "cp1254", "adam", "Yaşlı adam ırmağın kıyısında oturdu."),
        ("ru", "koi8-r", "гора", "Старый замок стоял на горе, и ключ давно потеряли."),
        ("ja", "shift_jis", "銀行", "銀行は川のそばにあり、毎朝たくさんの人が来ます。"),
    ],
)
def test_a_languages_own_encoding_needs_no_option(write, uses, language, encoding, lemma, text):
    assert [use.text for use in uses(write("a.txt", text.encode(encoding)), lemma, language)] == [
        text
    ]


def test_unpunctuated_lines_of_one_length_are_not_glued(write, uses):
    rows = [f"the bank raised its rates again in week {n}" for n in range(10, 40)]
    assert [use.text for _, use in find_uses(write("a.txt", "\n".join(rows)), BANK)] == rows
    assert len(uses(write("a.txt", "\n".join(rows)), format="wrapped")[0].text) > 500


def test_piped_lines_stay_apart(monkeypatch):
    rows = ["The bank shut. Then a crowd came to the", "bank and stood there. It was a very long"]
    pipe(monkeypatch, "\n" + "\n".join(rows))
    assert [use.text for _, use in find_uses("-", BANK)] == [
        "The bank shut.",
        "bank and stood there.",
    ]


@pytest.mark.parametrize("text", ['{"text": "A bank.", "year": 1900}\n', "text,year\nA bank.,1900"])
def test_piped_tables_are_recognised(monkeypatch, uses, text):
    pipe(monkeypatch, text)
    assert [(use.text, use.document.year) for _, use in find_uses("-", BANK)] == [("A bank.", 1900)]
    pipe(monkeypatch, text)
    assert [(use.text, use.document.year) for use in uses("-")] == [("A bank.", 1900)]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_piped_line_is_answered_before_the_next_arrives(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    answered, in_time = threading.Event(), []

    def speak():
        with path.open("w") as stream:
            print("One bank.", file=stream, flush=True)
            in_time.append(answered.wait(10))
            print("Two banks.", file=stream)

    threading.Thread(target=speak).start()
    found = find_uses(path, BANK)
    assert next(found)[1].text == "One bank."
    answered.set()
    assert [use.text for _, use in found] == ["Two banks."]
    assert in_time == [True]


def test_an_endless_line_loses_no_word(write, monkeypatch):
    monkeypatch.setattr(lines, "PIECE", 70_001)
    corpus = Corpus.open(write("a.txt", " ".join(f"w{n} bank" for n in range(30_000))))
    sentences = list(corpus.sentences())
    assert max(map(len, sentences)) <= 10_000
    assert sum(map(len, sentences)) == corpus.size == 60_000
    target = corpus.find(*BANK, 3, 0)
    assert target.frequency == 30_000
    assert all(use.form == "bank" and len(use.text) < 1300 for use in target.instances)


HEADLINES = [
    "Central bank raises rates again today",
    "Flood waters top the river bank in Ohio",
    "Police hunt for two men after bank raid",
    "Mr. Smith quits as head of a major bank",
    "Food bank demand soars before Christmas",
]


@pytest.mark.parametrize("case", [str, str.lower, str.upper, str.title])
def test_headlines_of_one_length_stay_apart(write, read, case):
    rows = list(map(case, HEADLINES))
    assert read(write("a.txt", "\n".join(rows)))[0] == rows


def test_a_full_stop_in_a_headline_does_not_join_the_rest(write, read):
    rows = [*HEADLINES, "Is the bank safe? Savers want to know"]
    assert read(write("a.txt", "\n".join(rows)))[0][:5] == HEADLINES


def test_gutenbergs_books_may_be_joined_to_each_other_and_to_other_text(write, read, uses):
    book = "Free work\n*** START OF THIS PROJECT GUTENBERG EBOOK A ***\nBook {}, a bank.\n"
    book += "End of Project Gutenberg's A\nCopy this work.\nHear about new eBooks.\n"
    text = book.format(1) + book.format(2) + "Other text.\n" * 5000
    texts, _ = read(path := write("a.txt", text))
    assert texts == ["Book 1, a bank.", "Book 2, a bank."] + ["Other text."] * 5000
    assert all(text.startswith(use.text, use.position) for use in uses(path))


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_linked_folders_are_read_once(write, uses, read):
    elsewhere = write("elsewhere/b.txt", SENTENCES[1]).parent
    deep = write("corpus/deep/a.txt", SENTENCES[0]).parent
    (deep / "more").symlink_to(elsewhere)
    (deep / "loop").symlink_to(deep.parent)
    (deep.parent / "alias").symlink_to(deep)
    for source in (deep.parent, f"{deep.parent}/**/*.txt"):
        assert [use.document.name for use in uses(source)] == ["deep/a.txt", "deep/more/b.txt"]
    assert "read anyway: 2 (first alias)" in read(deep.parent)[1].remarks()


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="needs a user who can be refused")
def test_an_unreadable_folder_is_reported(write, read):
    folder = write("a.txt", TEXT).parent
    closed = write("deep/closed/b.txt", TEXT).parent
    closed.chmod(0)
    try:
        for source in (folder, f"{folder}/**/*.txt"):
            assert "unreadable folders: 1 (deep/closed)" in read(source)[1].remarks()
    finally:
        closed.chmod(0o700)
