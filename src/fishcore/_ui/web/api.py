"""The questions that the page asks, of a server or of its own worker. Each request carries its game."""

import sys
from functools import lru_cache
from typing import Any, TypeVar

from fishcore import Position, Puzzle, Solution, Solver, best_move, deal, puzzle
from fishcore._explain.puzzles import GRADES
from fishcore._game.notation import read_board
from fishcore._game.position import checked_move, unfinished
from fishcore._records import Record, read_stream
from fishcore._review import review
from fishcore._ui.commentary import hint
from fishcore._ui.web import answers, familie, games, reviews
from fishcore._ui.web.searches import Json, Search, Work
from fishcore._util.checks import one_of, whole_number
from fishcore._util.plain import attributes

MOST_SECONDS = 60
REVIEW_SECONDS = 10
MOST_GAMES = 200  # offered from one file
_GAME_BYTES = 1 << 20  # with its comments

# With the server's places, these decide the memory limit that docs/page.md states.
_LONG_SEARCH_MIB = 24 if sys.platform == "emscripten" else 48  # a phone has less, and searches on one thread
_SHORT_SEARCH_MIB = 16

_READING_SECONDS = 5
_DEAL_OPTIONS = ("players", "rules", "even", "size", "penguins", "holes", "mix")
_PUZZLE_OPTIONS = ("grade", *_DEAL_OPTIONS[1:])

_Value = TypeVar("_Value")


def most_bytes(name: str) -> int:
    return 16 << 20 if name == "games" else _GAME_BYTES if name in ("open", "record", "review") else 64 << 10


def too_large(limit: int) -> str:
    amount = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
    return f"That is more than the {amount} that this page takes at once."


def _deal(question: Json, _: Search) -> Json:
    return games.frame(deal(**{name: question[name] for name in _DEAL_OPTIONS if name in question}))


def _board(question: Json, _: Search) -> Json:
    return games.entered(_field(question, "text", str))


def _open(question: Json, _: Search) -> Json:
    return games.opened(_field(question, "start", str), _strings(question, "moves"), question)


def _game(question: Json, _: Search) -> Json:
    """`move` is one that a person has just made, after `moves`."""
    state, notes = read_board(_field(question, "start", str))
    record = Record(Position(state), _strings(question, "moves"))
    if "move" in question:
        record.play(_field(question, "move", str))
    return {"frames": games.frames(record), "notes": notes}


def _record(question: Json, _: Search) -> Json:
    if "names" in question:
        _strings(question, "names")
    record = Record(_field(question, "start", str), _strings(question, "moves"))
    return {"text": str(games.add_details(record, question))}


def _familie(question: Json, _: Search) -> Json:
    return familie.played(question, _strings(question, "deeds"))


def _move(question: Json, search: Search) -> Json:
    level: Any = question["level"] if isinstance(question.get("level"), str) else _field(question, "level", int)
    return {"move": str(best_move(_position(question), level=level, memory=_SHORT_SEARCH_MIB, progress=search.check))}


def _hint(question: Json, search: Search) -> Json:
    found, words = hint(_position(question), memory=_SHORT_SEARCH_MIB, progress=search.check)
    return {"move": str(found.move), "words": words, "why": answers.reasons(found)}


def _regions(question: Json, _: Search) -> Json:
    return answers.ice(_position(question), _SHORT_SEARCH_MIB)


@lru_cache(maxsize=3)
def solver_of(_tab: str) -> Solver:
    """A tab's next analysis goes on from what its earlier ones have proven."""
    return Solver(memory=_LONG_SEARCH_MIB)


def _analyze(question: Json, search: Search) -> Json:
    position = unfinished(_position(question), "no move to analyze")
    seconds = whole_number("seconds", _field(question, "seconds", int), 1, MOST_SECONDS)

    def describe(solutions: list[Solution]) -> Json:
        return answers.analysis(solutions, search.seconds, _field(question, "expected", str, ""))

    solutions = solver_of(_field(question, "tab", str, "")).analyze(
        position,
        time=seconds,
        progress=lambda so_far: search.tell(lambda: describe(so_far)),
        coalition=_field(question, "coalition", bool, False),
    )
    return describe(solutions) | {"exhausted": search.seconds < 0.9 * seconds}  # nothing was left to search


def _review(question: Json, search: Search) -> Json:
    found = review(
        Record.parse(_field(question, "record", str)),
        time=REVIEW_SECONDS,
        memory=_LONG_SEARCH_MIB,
        progress=lambda done, _: search.tell(lambda: {"reviewed": done}),
    )
    return reviews.findings(found)


def _puzzle(question: Json, _: Search) -> Json:
    """A new one, or the one that the question holds."""
    options = {name: question[name] for name in _PUZZLE_OPTIONS if name in question}
    found = _posed(question) if "puzzle" in question else puzzle(**options)
    return {"puzzle": found.to_dict(), "task": found.task}


def _attempt(question: Json, search: Search) -> Json:
    posed, moves = _posed(question), _strings(question, "moves")
    found = posed.attempt(moves, memory=_SHORT_SEARCH_MIB, progress=search.check)
    return attributes(found, *vars(found))


def _answer(question: Json, search: Search) -> Json:
    posed, moves = _posed(question), _strings(question, "moves")
    return answers.reasons(posed.hint(moves, memory=_SHORT_SEARCH_MIB, progress=search.check))


def _games(question: Json, search: Search) -> Json:
    """Unlike the others, this question is a `file` of bytes and its `name`."""
    found: list[Json] = []
    room = _GAME_BYTES
    try:
        for record in read_stream(question["file"], question["name"] or "the file"):
            search.check()
            if found and (search.seconds > _READING_SECONDS or room < 0 or len(found) == MOST_GAMES):
                return {"games": found, "note": f"Only the first {len(found)} of the file's games are offered."}
            found.append(games.filed(record))
            room -= len(found[-1]["record"])
    except ValueError as fault:
        if not found:
            raise
        return {"games": found, "note": f"Reading stopped in {fault}"}
    return {"games": found, "note": ""}


def _by_name(*works: Work) -> dict[str, Work]:
    return {work.__name__.lstrip("_"): work for work in works}


QUICK = _by_name(_deal, _board, _open, _game, _record, _familie)
SEARCHES = _by_name(_move, _hint, _regions, _analyze, _review, _puzzle, _attempt, _answer, _games)


def _field(question: Json, name: str, kind: type[_Value], usual: _Value | None = None) -> _Value:
    value = question.get(name, usual)
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be of type {kind.__name__}")
    return value


def _strings(question: Json, name: str) -> list[str]:
    items = _field(question, name, list)
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"{name} must be a list of strings")
    return items


def _position(question: Json) -> Position:
    return Position.parse(_field(question, "position", str))


def _posed(question: Json) -> Puzzle:
    """The puzzle that `Puzzle.to_dict` described."""
    given = _field(question, "puzzle", dict)
    position = _position(given)
    move = checked_move(position, _field(given, "move", str))
    played = None if given.get("played") is None else checked_move(position, _field(given, "played", str))
    one_of("grade", given.get("grade"), GRADES)
    to_win = _field(given, "to_win", bool)
    if to_win and position.players > 2:
        raise ValueError("only a puzzle for two players is played out")
    return Puzzle(position, move, given["grade"], played, to_win)
