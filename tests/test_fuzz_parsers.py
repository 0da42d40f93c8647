"""A short, repeatable run of the checks that `scripts/fuzz` makes at length."""

import gzip
import random
from contextlib import suppress

import pytest
from fuzz_targets import MOVES, TARGETS, TEXTS, edited
from hypothesis import given, settings
from hypothesis import strategies as st

from fishcore import Record


def stored(data, rng):
    """Now and then in UTF-16, gzipped, or with its bytes damaged."""
    if rng.random() < 0.1:
        with suppress(UnicodeError):
            data = data.decode().encode(rng.choice(["utf-16", "utf-16-be"]))
    if rng.random() < 0.1:
        data = gzip.compress(data, mtime=0)
    if rng.random() < 0.2:
        start = rng.randint(0, len(data))
        data = data[:start] + rng.randbytes(rng.randint(0, 3)) + data[start + rng.choice([1, len(data)]) :]
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_input_is_refused_or_reads_back(name):
    check, seeds, words = TARGETS[name]
    rng = random.Random(name)
    for data in [*seeds, *(stored(edited(rng.choice(seeds), [*words, b"9" * 5000], rng), rng) for _ in range(200))]:
        check(data)


MARKS = st.sampled_from([*'"\\{}[]\n\r#u', "\udc80", '\n[Fishcore "1"]'])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(MARKS | st.characters()).map("".join), min_size=5, max_size=5))
def test_any_names_and_comments_read_back(words):
    record = Record(TEXTS[0], MOVES[:1], words[:2], comments={0: words[2], 1: words[3]}, tags={"Event": words[4]})
    assert Record.parse(str(record)) == record


@pytest.mark.parametrize("value", ["\\u001b[2J", "\\ud800", "x" * 999], ids=len)
@pytest.mark.parametrize(("name", "word"), [("batch_output", b"margin"), ("arena_results", b"classic")])
def test_a_stored_option_is_short_and_printable_in_a_message(name, word, value):
    TARGETS[name].check(TARGETS[name].seeds[0].replace(word, value.encode(), 1))
