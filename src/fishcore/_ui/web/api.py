"""The questions that the page asks. The server keeps no game: each request carries its own."""

import json
import tempfile
import time
from collections.abc import Awaitable, Callable
from typing import IO, Any, TypeVar

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fishcore import Move, Position, Puzzle, Solution, analyze, best_move, deal, puzzle
from fishcore._explain.explaining import explained
from fishcore._explain.puzzles import GRADES
from fishcore._game.notation import read_board
from fishcore._records import Record, read_stream
from fishcore._review import review
from fishcore._ui.commentary import hint
from fishcore._ui.web import answers, games, reviews
from fishcore._ui.web.exchange import object_in
from fishcore._ui.web.searches import Json, Search, Searches

MOST_SECONDS = 60
REVIEW_SECONDS = 10
PUZZLE_SECONDS = 2
MOST_GAMES = 200  # offered from one file
_GAME_BYTES = 1 << 20  # with its comments
UPLOADS = {"/api/games": 16 << 20} | dict.fromkeys(("/api/open", "/api/record", "/api/review"), _GAME_BYTES)

# With the places in Api, these decide the memory limit that docs/page.md states.
_LONG_SEARCH_MIB = 48
_SHORT_SEARCH_MIB = 16

_READING_SECONDS = 5
_DEAL_OPTIONS = ("players", "rules", "even", "size", "penguins", "holes")
_PUZZLE_OPTIONS = ("grade", "rules", "even", "size", "penguins", "holes")

_Value = TypeVar("_Value")


class Api:
    """Each kind of work has places of its own, so that analyses cannot hold up a game."""

    def __init__(self) -> None:
        self.analyses = Searches(3, take_turns=True)
        self.reviews = Searches(1)
        self.short_searches = Searches(2)

    def routes(self) -> list[Route]:
        questions = {
            "deal": _deal,
            "board": _board,
            "open": _open,
            "game": _game,
            "record": _record,
            "move": self._move,
            "hint": self._hint,
            "regions": self._regions,
            "analyze": self._analyze,
            "review": self._review,
            "puzzle": self._puzzle,
            "attempt": self._attempt,
            "answer": self._answer,
        }
        routes = [Route(f"/api/{name}", _endpoint(answer), methods=["POST"]) for name, answer in questions.items()]
        return [*routes, Route("/api/games", self._games, methods=["POST"])]

    def stop(self) -> None:
        for searches in (self.analyses, self.reviews, self.short_searches):
            searches.stop()

    def _move(self, question: Json) -> Response:
        position = _position(question)
        level: Any = question["level"] if isinstance(question.get("level"), str) else _field(question, "level", int)
        return self.short_searches.respond(
            lambda search: {
                "move": str(best_move(position, level=level, memory=_SHORT_SEARCH_MIB, progress=search.check))
            }
        )

    def _hint(self, question: Json) -> Response:
        position = _position(question)

        def work(search: Search) -> Json:
            move, words = hint(position, memory=_SHORT_SEARCH_MIB, progress=search.check)
            return {"move": str(move), "words": words, "why": answers.reasons(explained(position, move))}

        return self.short_searches.respond(work)

    def _regions(self, question: Json) -> Response:
        position = _position(question)
        return self.short_searches.respond(lambda _: answers.ice(position, _SHORT_SEARCH_MIB))

    def _analyze(self, question: Json) -> Response:
        position, seconds = _position(question), _field(question, "seconds", int)
        if not 0 < seconds <= MOST_SECONDS:
            raise HTTPException(400, f"seconds must be from 1 to {MOST_SECONDS}")
        if position.is_over:
            raise ValueError("the game is over, so there is no move to analyze")

        coalition = "coalition" not in question or _field(question, "coalition", bool)

        def work(search: Search) -> Json:
            def describe(solutions: list[Solution]) -> Json:
                return answers.analysis(solutions, time.monotonic() - search.started)

            solutions = analyze(
                position,
                time=seconds,
                threads=None if len(self.analyses.running) == 1 else 1,
                memory=_LONG_SEARCH_MIB,
                progress=lambda so_far: search.tell(lambda: describe(so_far)),
                coalition=coalition,
            )
            return describe(solutions)

        return self.analyses.respond(work)

    def _review(self, question: Json) -> Response:
        text = _field(question, "record", str)

        def work(search: Search) -> Json:
            found = review(
                Record.parse(text),
                time=REVIEW_SECONDS,
                memory=_LONG_SEARCH_MIB,
                progress=lambda done, _: search.tell(lambda: {"reviewed": done}),
            )
            return reviews.findings(found)

        return self.reviews.respond(work)

    def _puzzle(self, question: Json) -> Response:
        """A new one, or the one that the question holds."""
        given = _posed(question) if "puzzle" in question else None
        options = {name: question[name] for name in _PUZZLE_OPTIONS if name in question}

        def work(_: Search) -> Json:
            found = given or puzzle(**options)
            return {"puzzle": found.to_dict(), "task": found.task}

        return self.short_searches.respond(work)

    def _attempt(self, question: Json) -> Response:
        posed, moves = _posed(question), _strings(question, "moves")

        def work(search: Search) -> Json:
            found = posed.attempt(moves, time=PUZZLE_SECONDS, memory=_SHORT_SEARCH_MIB, progress=search.check)
            return vars(found) | {"replies": [str(move) for move in found.replies]}

        return self.short_searches.respond(work)

    def _answer(self, question: Json) -> Response:
        posed, moves = _posed(question), _strings(question, "moves")
        return self.short_searches.respond(
            lambda search: answers.reasons(
                posed.hint(moves, time=PUZZLE_SECONDS, memory=_SHORT_SEARCH_MIB, progress=search.check)
            )
        )

    async def _games(self, request: Request) -> Response:
        """The body is the file itself. It waits on disk, under no name, so that many uploads cost no memory."""
        upload = tempfile.TemporaryFile()  # noqa: SIM115 (it outlives this call)
        try:
            async for chunk in request.stream():
                upload.write(chunk)
        except BaseException:
            upload.close()
            raise
        upload.seek(0)
        name = request.query_params.get("name") or "the file"
        response = self.short_searches.respond(lambda search: _read_games(upload, name, search))
        response.background = BackgroundTask(upload.close)
        return response


def _read_games(upload: IO[bytes], name: str, search: Search) -> Json:
    found: list[Json] = []
    room = _GAME_BYTES
    try:
        for record in read_stream(upload, name):
            search.check()
            late = time.monotonic() - search.started > _READING_SECONDS
            if found and (late or room < 0 or len(found) == MOST_GAMES):
                return {"games": found, "note": f"Only the first {len(found)} of the file's games are offered."}
            found.append(games.filed(record))
            room -= len(found[-1]["record"])
    except ValueError as fault:
        if not found:
            raise
        return {"games": found, "note": f"Reading stopped in {fault}"}
    return {"games": found, "note": ""}


def _deal(question: Json) -> Response:
    options = {name: question[name] for name in _DEAL_OPTIONS if name in question}
    return _json(games.frame(deal(**options)))


def _board(question: Json) -> Response:
    return _json(games.entered(_field(question, "text", str)))


def _open(question: Json) -> Response:
    return _json(games.opened(_field(question, "start", str), _strings(question, "moves"), question))


def _game(question: Json) -> Response:
    """`move` is one that a person has just made, after `moves`."""
    start, moves = _field(question, "start", str), _strings(question, "moves")
    state, notes = read_board(start)
    record = Record(Position(state), moves)
    if "move" in question:
        record.play(_field(question, "move", str))
    return _json({"frames": games.frames(record), "notes": notes})


def _record(question: Json) -> Response:
    if "names" in question:
        _strings(question, "names")
    record = Record(_field(question, "start", str), _strings(question, "moves"))
    return _json({"text": str(games.add_details(record, question))})


def _endpoint(answer: Callable[[Json], Response]) -> Callable[[Request], Awaitable[Response]]:
    """A malformed request gets status 400. A person's mistake is an ordinary answer, with `error`."""

    async def endpoint(request: Request) -> Response:
        question = await object_in(request)
        try:
            return answer(question)
        except ValueError as mistake:
            return _json({"error": str(mistake)})

    return endpoint


def _json(answer: Json) -> Response:
    """As ASCII, because a user's text may hold half a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(answer), media_type="application/json")


def _field(question: Json, name: str, kind: type[_Value]) -> _Value:
    value: Any = question.get(name)
    if not isinstance(value, kind):
        raise HTTPException(400, f"{name} must be of type {kind.__name__}")
    return value


def _strings(question: Json, name: str) -> list[str]:
    items = _field(question, name, list)
    if not all(isinstance(item, str) for item in items):
        raise HTTPException(400, f"{name} must be a list of strings")
    return items


def _position(question: Json) -> Position:
    return Position.parse(_field(question, "position", str))


def _posed(question: Json) -> Puzzle:
    """The puzzle that `Puzzle.to_dict` described."""
    given = _field(question, "puzzle", dict)
    position, move = _position(given), Move.parse(_field(given, "move", str))
    played = None if given.get("played") is None else Move.parse(_field(given, "played", str))
    for each in (move, played or move):
        position.play(each)  # which says why a move is illegal
    if given.get("grade") not in GRADES:
        raise HTTPException(400, f"grade must be one of {', '.join(GRADES)}")
    to_win = _field(given, "to_win", bool)
    if to_win and position.players > 2:
        raise HTTPException(400, "only a puzzle for two players is played out")
    return Puzzle(position, move, given["grade"], played, to_win)
