"""The XML of a Software-Challenge replay as a stream of small trees, one for each message that matters."""

import re
from collections.abc import Iterable, Iterator

from fishcore._game.notation.elements import Element, Fault, TreeReader
from fishcore._records.source import MAX_GAME_BYTES, TOO_BIG, pieces

# Cutting at each game's result lets a file hold any number of games while no game can outgrow the limit.
_MARK = re.compile(r"""</protocol\s{0,99}>|class\s{0,9}=\s{0,9}["']result["']""")
_END = re.compile(r"</protocol\s*>\Z")
_COMMENTS = re.compile(r"(?:<!--[^<>]*-->\s*){1,99}")
_MAX_PIECES = 20  # in one game; a real one has two
_STEP = 1 << 20


def messages(chunks: Iterable[str]) -> Iterator[Element]:
    """Each <data> of class memento or result, and an empty <protocol> at the end of each document."""
    document: _Document | None = None
    line = 1
    for piece in pieces(chunks, _MARK):
        if document is None:  # replays may have been joined into one file
            text = piece.lstrip(" \t\n\ufeff\x1a")
            line += piece.count("\n", 0, len(piece) - len(text))
            if not text or (line > 1 and _COMMENTS.fullmatch(text)):
                continue
            document, piece = _Document(line), text
        yield from document.feed(piece)
        line += piece.count("\n")
        if _END.search(piece, max(0, len(piece) - 200)):
            yield from document.finish()
            document = None
    if document is not None:
        yield from document.finish()


class _Document(TreeReader):
    """One <protocol> document, which begins on `line` of its file."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self._pieces = self._fed = self._game_start = 0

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
            self.parse(data, final=final)
        except Fault as raised:
            fault = raised
        self._fed += len(data)
        ready, self.trees = self.trees, []
        yield from ready  # first, so that the fault is put down to the right game
        if fault:
            raise fault

    def _wants(self, name: str, attributes: dict[str, str]) -> bool:
        if self._depth == 1 and name != "protocol":
            raise Fault(f"this is no replay: its root is <{name[:30]}>, not <protocol>", self._line())
        return self._depth == 3 and name == "data" and attributes.get("class") in ("memento", "result")

    def _keep(self, tree: Element) -> None:
        super()._keep(tree)
        if tree.attributes["class"] == "result":
            self._check_size(self._parser.CurrentByteIndex)
            self._game_start, self._pieces = self._parser.CurrentByteIndex, 0

    def _check_size(self, end: int) -> None:
        if end - self._game_start > MAX_GAME_BYTES:
            raise Fault(TOO_BIG, self._line())
