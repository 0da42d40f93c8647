"""The XML of a Software-Challenge replay as a stream of small trees, one for each message that matters."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from fishcore._records.source import MAX_GAME_BYTES, TOO_BIG, Fault, pieces

# Cutting at each game's result lets a file hold any number of games while no game can outgrow the limit.
_MARK = re.compile(r"""</protocol\s{0,99}>|class\s{0,9}=\s{0,9}["']result["']""")
_END = re.compile(r"</protocol\s*>\Z")
_MAX_DEPTH = 32
_MAX_ELEMENTS = 10_000  # in one message; a state has about 85
_MAX_PIECES = 20  # in one game; a real one has two
_MAX_TEXT = 64
_STEP = 1 << 20


@dataclass(slots=True)
class Element:
    name: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list[Element] = field(default_factory=list)

    def all(self, name: str) -> list[Element]:
        return [child for child in self.children if child.name == name]

    def find(self, name: str) -> Element | None:
        return next((child for child in self.children if child.name == name), None)

    def child(self, name: str) -> Element:
        found = self.find(name)
        if found is None:
            raise Fault(f"<{self.name}> has no <{name}>", self.line)
        return found


def messages(chunks: Iterable[str]) -> Iterator[Element]:
    """Each <data> of class memento or result, and an empty <protocol> at the end of each document."""
    document: _Document | None = None
    line = 1
    for piece in pieces(chunks, _MARK):
        if document is None:  # replays may have been joined into one file
            text = piece.lstrip(" \t\n\ufeff\x1a")
            line += piece.count("\n", 0, len(piece) - len(text))
            if not text or (line > 1 and _only_comments(text)):
                continue
            document, piece = _Document(line), text
        yield from document.feed(piece)
        line += piece.count("\n")
        if _END.search(piece, max(0, len(piece) - 200)):
            yield from document.finish()
            document = None
    if document is not None:
        yield from document.finish()


def _only_comments(text: str) -> bool:
    return re.fullmatch(r"(?:<!--[^<>]*-->\s*){1,99}", text) is not None


class _Document:
    """One <protocol> document, which begins on `line` of its file."""

    def __init__(self, line: int) -> None:
        self._lines_above = line - 1
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_dtd
        parser.StartElementHandler = self._open
        parser.EndElementHandler = self._close
        parser.CharacterDataHandler = self._characters
        self._depth = self._elements = self._pieces = self._fed = self._game_start = 0
        self._path: list[Element] = []  # the open elements of the message being kept
        self._ready: list[Element] = []

    def feed(self, text: str) -> Iterator[Element]:
        self._pieces += 1
        if self._pieces > _MAX_PIECES:  # expat reads an unfinished comment again with every piece
            raise Fault('class="result" comes again and again without a game ending', self._line())
        data = text.encode()
        for start in range(0, len(data), _STEP):
            yield from self._parse(data[start : start + _STEP], final=False)
            self._check_size(self._fed)

    def finish(self) -> Iterator[Element]:
        yield from self._parse(b"", final=True)
        end = Element("protocol", {}, self._line())
        del self._parser  # it refers back to us, so its buffers would otherwise wait for the garbage collector
        yield end

    def _parse(self, data: bytes, *, final: bool) -> Iterator[Element]:
        fault = None
        try:
            self._parser.Parse(data, final)
        except expat.ExpatError as error:
            cause = f"the XML is malformed: {expat.ErrorString(error.code)}"
            if final:
                cause = "the file is truncated: the XML stops before </protocol>"
            fault = Fault(cause, self._lines_above + error.lineno)
        except Fault as raised:
            fault = raised
        self._fed += len(data)
        ready, self._ready = self._ready, []
        yield from ready  # first, so that the fault is put down to the right game
        if fault:
            raise fault

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == 1 and name != "protocol":
            raise Fault(f"this is no replay: its root is <{name[:30]}>, not <protocol>", self._line())
        if self._depth > _MAX_DEPTH:
            raise Fault(f"elements are nested more than {_MAX_DEPTH} deep", self._line())
        if self._path:
            self._elements += 1
            if self._elements > _MAX_ELEMENTS:
                raise Fault(f"a message has more than {_MAX_ELEMENTS} elements", self._line())
            element = Element(name, attributes, self._line())
            self._path[-1].children.append(element)
            self._path.append(element)
        elif self._depth == 3 and name == "data" and attributes.get("class") in ("memento", "result"):
            self._elements = 0
            self._path.append(Element(name, attributes, self._line()))

    def _close(self, name: str) -> None:
        self._depth -= 1
        if not self._path:
            return
        element = self._path.pop()
        element.text = element.text.strip()
        if not self._path:
            self._ready.append(element)
            if element.attributes["class"] == "result":
                self._check_size(self._parser.CurrentByteIndex)
                self._game_start, self._pieces = self._parser.CurrentByteIndex, 0

    def _characters(self, text: str) -> None:
        if self._path and not self._path[-1].children:
            text = self._path[-1].text + text
            # Every text that is read is short, and keeping a huge one would copy it over and over.
            self._path[-1].text = text if len(text) < _MAX_TEXT else re.sub(r"\s+", " ", text)[:_MAX_TEXT]

    def _check_size(self, end: int) -> None:
        if end - self._game_start > MAX_GAME_BYTES:
            raise Fault(TOO_BIG, self._line())

    def _refuse_dtd(self, *_: object) -> NoReturn:
        raise Fault("XML with a DTD (<!DOCTYPE ...>) is refused; no replay has one", self._line())

    def _line(self) -> int:
        return self._lines_above + self._parser.CurrentLineNumber
