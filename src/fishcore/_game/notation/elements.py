"""The XML of the Software-Challenge as small trees that remember their lines."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from fishcore._util.errors import NotationError

_MAX_DEPTH = 32
_MAX_ELEMENTS = 10_000  # in one tree; a state has about 85
_MAX_TEXT = 64


class Fault(Exception):
    """What is wrong with the text being read. The reader adds where that text came from."""

    def __init__(self, cause: str, line: int | None = None, kind: type[ValueError] = NotationError) -> None:
        super().__init__(cause)
        self.line, self.kind = line, kind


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


class TreeReader:
    """One XML document, which begins on `line` of its file. The elements that it wants gather in `trees`."""

    def __init__(self, line: int = 1) -> None:
        self.trees: list[Element] = []
        self._lines_above = line - 1
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_dtd
        parser.StartElementHandler = self._open
        parser.EndElementHandler = self._close
        parser.CharacterDataHandler = self._characters
        self._depth = self._elements = 0
        self._path: list[Element] = []  # the open elements of the tree being kept

    def parse(self, data: bytes, *, final: bool = False) -> None:
        try:
            self._parser.Parse(data, final)
        except expat.ExpatError as error:
            cause = f"the XML is malformed: {expat.ErrorString(error.code)}"
            if final:
                cause = "the file is truncated: the XML stops before its closing tag"
            raise Fault(cause, self._lines_above + error.lineno) from None

    def _wants(self, name: str, attributes: dict[str, str]) -> bool:
        return name == "state"

    def _keep(self, tree: Element) -> None:
        self.trees.append(tree)

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise Fault(f"elements are nested more than {_MAX_DEPTH} deep", self._line())
        if self._path:
            self._elements += 1
            if self._elements > _MAX_ELEMENTS:
                raise Fault(f"a message has more than {_MAX_ELEMENTS} elements", self._line())
            element = Element(name, attributes, self._line())
            self._path[-1].children.append(element)
            self._path.append(element)
        elif self._wants(name, attributes):
            self._elements = 0
            self._path.append(Element(name, attributes, self._line()))

    def _close(self, name: str) -> None:
        self._depth -= 1
        if not self._path:
            return
        element = self._path.pop()
        element.text = element.text.strip()
        if not self._path:
            self._keep(element)

    def _characters(self, text: str) -> None:
        if self._path and not self._path[-1].children:
            text = self._path[-1].text + text
            # Every text that is read is short, and keeping a huge one would copy it over and over.
            self._path[-1].text = text if len(text) < _MAX_TEXT else re.sub(r"\s+", " ", text)[:_MAX_TEXT]

    def _refuse_dtd(self, *_: object) -> NoReturn:
        raise Fault("XML with a DTD (<!DOCTYPE ...>) is refused; the tournament writes none", self._line())

    def _line(self) -> int:
        return self._lines_above + self._parser.CurrentLineNumber
