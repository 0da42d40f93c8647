import gzip
import io
import os
import random

import pytest

from fishcore import NotationError
from fishcore._util.reading import as_stream, open_text, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
ROWS = "1 2 3 . A0 2 1 1\n"


def read(data):
    return read_text(io.BytesIO(data), 1 << 20, "too long")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_is_read_however_it_was_saved(encoding, pack):
    for title in "Größe – 1 2 3", "Æ", "Søren’s “game” €", "Ñandú", "×", "\x1b[31mÄ\x1b[0m\x1a", "plain":
        assert read(pack(f"{title}\r\n{ROWS}".encode(encoding))) == f"{title}\n{ROWS}"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_first_accent_may_come_late(encoding):
    for text in ROWS * 9000 + "Jürgen\n" + ROWS * 9000, " " * 65535 + "ü\n":
        assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("before", [(1 << 17) - 2, (1 << 17) - 1, (1 << 18) - 1])
def test_a_letter_may_lie_across_two_pieces_of_a_long_line(before):
    for letter, encoding in ("ü", "utf-8"), ("太", "utf-8"), ("🐧", "utf-8"), ("ü", "cp1252"):
        text = "x" * before + letter + "x\n"
        assert read(text.encode(encoding))[before:] == text[before:]


@pytest.mark.parametrize(
    ("named", "encoding", "name"),
    [
        ("ISO-8859-1", "latin-1", "Søren"),
        ("ISO-8859-2", "iso8859-2", "Łukasz PÓŁ"),  # the last two bytes are also a letter of UTF-8
        ("ISO-8859-15", "iso8859-15", "€"),
        ("Shift_JIS", "shift_jis", "太郎"),
        ("ISO-8859-1", "utf-8", "Søren"),
        ("windows-1252", "utf-8", "Søren"),
        ("ISO-8859-2", "utf-8-sig", "Łukasz"),
        ("UTF-8", "cp1252", "Jürgen"),
        ("UTF-16", "utf-8", "Jürgen"),
        ("UTF-8", "utf-16", "Jürgen"),
    ],
)
@pytest.mark.parametrize("padding", [0, 9000])
def test_xml_may_name_its_encoding_or_a_former_one(named, encoding, name, padding):
    text = f'<?xml version="1.0" encoding="{named}"?>\n{ROWS * padding}<player name="{name}"/>'
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (random.Random(1).randbytes(5000), "binary"),
        *((b'<?xml encoding="%b"?>' % name, "not supported") for name in (b"runes", b"hex", b"idna", b"undefined")),
        (gzip.compress(random.Random(1).randbytes(5000), mtime=0), "binary"),
        (gzip.compress(ROWS.encode(), mtime=0)[:-9], "truncated"),
        (gzip.compress(ROWS.encode() * 100_000, mtime=0), "too long"),
    ],
    ids=lambda value: ascii(value[:6]),
)
def test_other_bytes_are_refused(data, cause):
    with pytest.raises(NotationError, match=cause):
        read(data)


def test_text_is_not_decoded_again():
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><player name="Łukasz"/>'
    assert open_text(as_stream(text)).read() == open_text(as_stream(f"\ufeff{text}")).read() == text


def test_a_line_is_given_as_soon_as_it_arrives():
    ours, theirs = os.pipe()
    with os.fdopen(ours, "rb") as reader, os.fdopen(theirs, "wb", buffering=0) as writer:
        writer.write(b"first\n")
        assert (text := open_text(reader)).readline() == "first\n"
        writer.write("Jürgen\n".encode())
        assert text.readline() == "Jürgen\n"
