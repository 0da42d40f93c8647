"""Reading games written as text: saved records, and a typed board with its moves."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move, from_shifted
from fishcore._game.notation import DASHES, MARKS, read_layout
from fishcore._game.notation.elements import Fault
from fishcore._game.notation.states import LONE_STATE
from fishcore._game.position import Position
from fishcore._records.game import MAX_TAGS, OWN_TAGS, TAG_NAME, Game
from fishcore._records.source import pieces
from fishcore._records.text import VERSION, result_text

_ANY_CASE = re.IGNORECASE | re.ASCII  # without ASCII, [a-z] would also match ſ and ı
# Saved strings have their quotes and line breaks escaped, so inside one this is never at the start of a line.
HEADER = re.compile(r'\[ {0,9}Fishcore[ \t]{1,9}"', _ANY_CASE)
_NEXT_GAME = re.compile(rf"\n[ \t\ufeff]{{0,99}}{HEADER.pattern}", _ANY_CASE)
_MOVES_FOLLOW = re.compile(r"^[ \t]{0,99}moves[ \t]{0,9}[:=]", _ANY_CASE | re.MULTILINE)
_MOVES_ON_THE_LINE = re.compile(r"^[^#\n/]*/[^#\n]{1,999}?[ \t](moves[ \t]{0,9}[:=])", _ANY_CASE | re.MULTILINE)
_NEVER = re.compile(r"\A(?!)")

_CELL = r"[a-z][0-9]{1,2}"
_TOKEN = re.compile(
    rf"""
      (?P<remark>\#.*)
    | \[[ ]*(?P<name>{TAG_NAME})[ \t]+(?P<tag>")
    | \{{(?P<comment>[^}}]*)\}}
    | (?P<number>[0-9]{{1,3}})[.)]+
    | (?P<result>\*|nobody\s+wins\b|[a-d]\s+wins\b|[a-d](?:\s+and\s+[a-d]){{1,3}}\s+draw\b)
    | (?P<move>{_CELL}(?P<target>(?:[ \t]*[{DASHES}]>?[ \t]*)?{_CELL})?)(?!\w)(?:[ \t]*{MARKS})
    """,
    re.VERBOSE | _ANY_CASE,
)
_GAP = re.compile(r"[\s,;\ufeff\u200b\x1a]*")
_TAG_END = re.compile(r"[ \t]*\]")
_TARGET = re.compile(rf"[ \t\xa0]*({_CELL})(?![\w{DASHES}])[ \t]*{MARKS}", _ANY_CASE)
_WORD = re.compile(r"\S{1,30}")
_ESCAPES = re.compile(r'(?:\\(?:u[0-9a-fA-F]{4}|["\\bfnrt])){1,999}')
_MAX_TOKENS = 20_000  # a game has at most 72 moves
_STRINGS = json.JSONDecoder(strict=False)


def saved_games(chunks: Iterable[str]) -> Iterator[Game]:
    """The games of a file in the format that `write_records` writes."""
    line, header, count = 0, "", 0
    # The added line break lets a header on the first line be found like any other.
    for piece in pieces(chain(["\n"], chunks), _NEXT_GAME):
        found = _NEXT_GAME.search(piece, max(0, len(piece) - 200))
        text = header + (piece[: found.start()] if found else piece)
        if header:
            yield _GameText(text, line).saved()
            count += 1
        else:
            _GameText(text, line).preamble()
        header = found[0] if found else ""
        line += text.count("\n")
    if not count:
        raise Fault("the file holds no game")


def typed_game(chunks: Iterable[str]) -> Iterator[Game]:
    """A board in any form that `Position.parse` reads, then `moves:` and the moves."""
    text = next(pieces(chunks, _NEVER))
    if not text.strip():
        raise Fault("the file is empty")
    found = moves_label(text) or (LONE_STATE.match(text) and (len(text), len(text)))
    if not found:
        raise Fault(
            f'this is no game: expected a record that begins [Fishcore "{VERSION}"], a replay in XML, '
            'or a board followed by a line that begins "moves:"'
        )
    board, moves, line = text[: found[0]], text[found[1] :], 1 + text.count("\n", 0, found[1])
    try:
        record = Game(board)
    except ValueError as error:
        raise Fault(str(error)) from None
    try:
        _GameText(moves, line).typed(record)
    except Fault as fault:
        try:
            _GameText(moves, line).typed(Game(f"{board}\nshifted=odd"))
        except (Fault, ValueError):
            raise fault from None
        advice = "all the moves are legal if the rows of seven are lettered from a: add shifted=odd to the board"
        raise Fault(f"{fault}; {advice}", fault.line, fault.kind) from None
    yield record


def after_moves(position: Position, moves: str) -> Position:
    """`moves` are typed as in a game."""
    return _GameText(f"{moves}\n", 1).typed(Game(position)).position


def moves_label(text: str) -> tuple[int, int] | None:
    """Where `moves:` begins and ends: at the start of a line, or behind a position's one-line text."""
    if found := _MOVES_FOLLOW.search(text):
        return found.span()
    return found.span(1) if (found := _MOVES_ON_THE_LINE.search(text)) else None


class _Written(NamedTuple):
    """A move as it stands in the text, with the comments behind it."""

    move: Move
    number: int
    place: int
    comments: list[str]


def _mover(position: Position, move: Move, early: Mapping[int, list[_Written]]) -> int:
    """The player whose turn it is, unless the move is by one who shares no ice, and so need not wait for the others."""
    for player, cells in enumerate(position.penguins):
        if player != position.turn and move.source in (*cells, *(each.move.target for each in early.get(player, ()))):
            own, *others = (
                position._state.reach[(player + step) % position.players] for step in range(position.players)
            )
            if own and not any(position.in_hand) and not any(own & theirs for theirs in others):
                return player
    return position.turn


class _GameText:
    """The text of one game, which begins on `line` of its file, read token by token."""

    def __init__(self, text: str, line: int) -> None:
        self._text, self._line = text, line
        self._start = self._end = self._tokens = 0

    def preamble(self) -> None:
        """Only remarks may stand above the first game: anything else could be a game that lost its header."""
        try:
            if self._next() is None:
                return
        except Fault:
            pass
        raise self._fault(f'a record begins with the line [Fishcore "{VERSION}"]; only # remarks may stand above it')

    def saved(self) -> Game:
        tags: dict[str, str] = {}
        places: dict[str, int] = {}
        while (token := self._next()) and token["tag"]:
            name = token["name"].capitalize() if token["name"].capitalize() in OWN_TAGS else token["name"]
            if name in tags:
                raise self._fault(f"the tag {name} is given twice")
            tags[name], places[name] = self._tag_value(), self._start
            if name == "Fishcore" and tags[name] != VERSION:
                raise self._fault(f"this is version {tags[name][:20]} of the format; only {VERSION} can be read here")
        if token is None:
            raise self._fault("the game is truncated: its moves and result are missing")
        record = self._record(tags, places)
        if not self._moves(record, token, tags.get("Ending")):
            raise self._fault("the game is truncated: it must end with its result, or with * if it is unfinished")
        return record

    def typed(self, record: Game) -> Game:
        self._moves(record, self._next(), None)
        return record

    def _record(self, tags: dict[str, str], places: dict[str, int]) -> Game:
        if "Start" not in tags:
            raise self._fault('the tag [Start "POSITION"] is missing')
        try:
            record = Game(tags["Start"])
        except ValueError as error:
            raise self._fault(f"in the Start tag: {error}", places["Start"]) from None
        players = record.start.players
        for letter in PLAYER_LETTERS[players:]:
            if letter in tags:
                raise self._fault(f"{letter} is named, but the game has {players} players", places[letter])
        record.names = [tags.get(letter, "") for letter in PLAYER_LETTERS[:players]]
        record.tags = {name: value for name, value in tags.items() if name not in OWN_TAGS}
        if len(record.tags) > MAX_TAGS:
            raise self._fault(f"a game has at most {MAX_TAGS} tags")
        return record

    def _moves(self, record: Game, token: re.Match[str] | None, ending: str | None) -> bool:
        """Play the moves into `record`, and say whether a result closed them."""
        comments: dict[int, list[str]] = {0: []}
        early: dict[int, list[_Written]] = {}  # by player, the slides that wait for their turn
        number, notes, closed = 0, comments[0], False
        start = record._typed_start or ""
        shifted = "shifted" in start.lower() and read_layout(start).fields.get("shifted") == "odd"

        def play(written: _Written) -> None:
            try:
                record.play(written.move)
            except ValueError as error:
                cause = f"move {written.number}{', as lettered without shifted=odd' * shifted}: {error}"
                raise Fault(cause, self._line_at(written.place), type(error)) from None
            comments[len(record.moves)] = written.comments

        while token:
            if token["comment"] is not None:
                notes.append(_unescaped(token["comment"]))
            elif closed or token["tag"]:
                raise self._fault(f'{self._word()} is out of place: a new game begins with [Fishcore "{VERSION}"]')
            elif token["move"]:
                number, notes = number + 1, []
                written = _Written(self._move(record.position, token, number, shifted), number, self._start, notes)
                early.setdefault(_mover(record.position, written.move, early), []).append(written)
                while due := early.get(record.position.turn):
                    play(due.pop(0))
            elif token["result"]:
                closed = True
                if not any(early.values()):
                    self._close(record, token["result"], ending)
            token = self._next()
        for written in chain(*early.values()):
            play(written)  # its turn never came, so this says whose it is
        record.comments = {number: "\n".join(texts) for number, texts in comments.items() if texts}
        return closed

    def _move(self, position: Position, token: re.Match[str], number: int, shifted: bool) -> Move:
        text = token["move"]
        # "c3 f3" is two placements or one slide, and the position says which.
        sliding = not token["target"] and not any(position.in_hand)
        if sliding and (target := _TARGET.match(self._text, self._end)):
            text, self._end = f"{text}-{target[1]}", target.end()
        try:
            return from_shifted(Move.parse(text)) if shifted else Move.parse(text)
        except ValueError as error:
            raise Fault(f"move {number}: {error}", self._line_at(self._start), type(error)) from None

    def _close(self, record: Game, result: str, ending: str | None) -> None:
        winners = tuple(
            sorted({PLAYER_LETTERS.index(word) for word in result.upper().split() if word in tuple(PLAYER_LETTERS)})
        )
        if winners and winners[-1] >= record.start.players:
            raise self._fault(f"the result names {PLAYER_LETTERS[winners[-1]]}, who is not in the game")
        if ending is not None:
            record.stop(ending, winners=winners)
        elif result != "*" and not record.position.is_over:
            raise self._fault('the game has a result but is not over: end it with *, or say why in [Ending "..."]')
        elif result != "*" and winners != record.winners:
            raise self._fault(f"the result does not fit the moves, by which {result_text(record.winners, None)}")

    def _next(self) -> re.Match[str] | None:
        while True:
            gap = _GAP.match(self._text, self._end)
            assert gap
            if gap.end() == len(self._text):
                return None
            self._start, self._tokens = gap.end(), self._tokens + 1
            if self._tokens > _MAX_TOKENS:
                raise self._fault(
                    f"a game has at most {_MAX_TOKENS:,} items: tags, moves, their numbers, comments and remarks"
                )
            token = _TOKEN.match(self._text, self._start)
            if not token:
                raise self._fault(self._unreadable())
            self._end = token.end()
            if not token["remark"]:
                return token

    def _unreadable(self) -> str:
        if self._text[self._start] == "{":
            return "the comment is never closed with }; is the file truncated?"
        cause = f"{self._word()} is not a move such as c3 or c3-f3, a {{comment}} or a result"
        if self._text[self._start] == "[":
            cause = f'{self._word()} is not a tag such as [Event "Club night"]'
        return cause + ("" if "\n" in self._text[self._start :] else "; is the file truncated?")

    def _tag_value(self) -> str:
        try:
            value, end = _STRINGS.raw_decode(self._text, self._end - 1)
        except json.JSONDecodeError as error:
            if "escape" in error.msg:
                raise self._fault(r"the tag has a bad escape: write a backslash as \\") from None
            raise self._fault("the tag is never closed; is the file truncated?") from None
        closed = _TAG_END.match(self._text, end)
        if not closed:
            raise self._fault(r'the tag is truncated or does not end with "]: write a quote inside it as \"')
        self._end = closed.end()
        return str(value)

    def _word(self) -> str:
        word = _WORD.match(self._text, self._start)
        return repr(word[0] if word else "")

    def _fault(self, cause: str, place: int | None = None) -> Fault:
        return Fault(cause, self._line_at(self._start if place is None else place))

    def _line_at(self, place: int) -> int:
        return self._line + self._text.count("\n", 0, place)


def _unescaped(comment: str) -> str:
    """A backslash that starts no escape stands for itself, as someone typing a comment would expect."""
    return _ESCAPES.sub(lambda found: str(json.loads(f'"{found[0]}"')), comment)
