"""What a game and a puzzle share in talking to someone at a terminal."""

import contextlib
import io
import sys
from collections.abc import Callable, Sequence
from typing import Any

from rich.console import Console

from fishcore._explain import Explanation
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._ui.terminal.board import board_text, scores_text
from fishcore._util.errors import NotationError
from fishcore._util.files import printable


class Screen:
    def __init__(self, usage: str, names: Sequence[str] = ()) -> None:
        self._usage, self.names = usage, names
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")  # a stray byte is a mistyped move like any other
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (importing it gives the prompt line editing and a history)

    def show(self, position: Position, **marks: Any) -> None:
        """`marks` are those of `board_text`."""
        board = board_text(position, "*" if self._console.options.ascii_only else "•", **marks)
        self._console.print("", board, "", scores_text(position, self.names), "", sep="\n")

    def explain(self, found: Explanation) -> None:
        self.show(found.position, marked=[found.move.target], owners=found.sealed, chances=found.chances)
        self.tell(str(found))

    def obey(self, line: str, position: Position, take: Callable[[Move], None], **commands: Callable[[], None]) -> None:
        """A line is a move to `take`, one of the `commands`, or one that all have. Quitting raises EOFError."""
        if (word := line.partition(" ")[0].lower()) in ("quit", "q", "exit"):
            raise EOFError
        commands |= dict.fromkeys(("help", "?"), lambda: self.say(self._usage))
        commands["moves"] = lambda: self.tell(" ".join(map(str, position.legal_moves())) or "None.")
        commands["board"] = lambda: self.show(position)
        try:
            if word in commands:
                commands[word]()
            elif word and not self._show_slides(position, move := Move.parse(line)):
                take(move)
        except ValueError as mistake:
            self.complain(f"{mistake}." + " Type help for the commands." * isinstance(mistake, NotationError))

    def _show_slides(self, position: Position, move: Move) -> bool:
        """If the `move` typed is just the cell of one of the mover's penguins, show where that can slide."""
        if move.source or any(position.in_hand) or move.target not in position.penguins[position.turn]:
            return False
        targets = [slide.target for slide in position.legal_moves() if slide.source == move.target]
        self.show(position, marked=targets)
        self.say(f"{move} can slide to {' '.join(targets)}." if targets else f"The penguin on {move} is stuck.")
        return True

    def say(self, words: str, style: str | None = None) -> None:
        """As it is, so that it can be copied."""
        self._console.print(words, style=style)

    def tell(self, words: str, style: str | None = None) -> None:
        """Wrapped between words."""
        self._console.print(words, style=style, soft_wrap=False)

    def complain(self, words: str) -> None:
        self.say(printable(words), "red")
