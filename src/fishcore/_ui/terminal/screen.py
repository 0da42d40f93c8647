"""What a game and a puzzle share in talking to someone at a terminal."""

import contextlib
import io
import sys
from collections.abc import Collection, Mapping, Sequence

from rich.console import Console

from fishcore._explain import Explanation
from fishcore._game.moves import Move
from fishcore._game.position import Position
from fishcore._ui.terminal.board import board_text, scores_text
from fishcore._util.errors import NotationError
from fishcore._util.files import printable

QUIT = ("quit", "q", "exit")


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")  # a stray byte is a mistyped move like any other
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (importing it gives the prompt line editing and a history)

    def show(
        self,
        position: Position,
        names: Sequence[str],
        marked: Collection[str] = (),
        owners: Mapping[str, int] | None = None,
        chances: Mapping[str, float] | None = None,
    ) -> None:
        sign = "*" if self._console.options.ascii_only else "•"
        board = board_text(position, marked=marked, owners=owners or {}, chances=chances or {}, fish_sign=sign)
        self._console.print("", board, "", scores_text(position, names), "", sep="\n")

    def explain(self, found: Explanation, names: Sequence[str]) -> None:
        self.show(found.position, names, [found.move.target], found.sealed, found.chances)
        self.tell(str(found))

    def show_slides(self, position: Position, names: Sequence[str], move: Move) -> bool:
        """If the `move` typed is just the cell of one of the mover's penguins, show where that can slide."""
        if move.source or any(position.in_hand) or move.target not in position.penguins[position.turn]:
            return False
        targets = [slide.target for slide in position.legal_moves() if slide.source == move.target]
        self.show(position, names, targets)
        self.say(f"{move} can slide to {' '.join(targets)}." if targets else f"The penguin on {move} is stuck.")
        return True

    def list_moves(self, position: Position) -> None:
        self.tell(" ".join(map(str, position.legal_moves())) or "None.")

    def ask(self, prompt: str) -> str:
        return input(prompt).strip()

    def say(self, words: str, style: str | None = None) -> None:
        """As it is, so that it can be copied."""
        self._console.print(words, style=style)

    def tell(self, words: str, style: str | None = None) -> None:
        """Wrapped between words."""
        self._console.print(words, style=style, soft_wrap=False)

    def complain(self, words: str) -> None:
        self.say(printable(words), "red")

    def refuse(self, mistake: ValueError) -> None:
        self.complain(
            f"{mistake}. Type help for the commands." if isinstance(mistake, NotationError) else f"{mistake}."
        )
