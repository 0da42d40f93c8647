"""Counts, chances and tables in plain text."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def chance_text(chance: float) -> str:
    """Rounding never makes an estimate look certain."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def table(*rows: Sequence[str]) -> str:
    """Plain columns, which are never cut short to fit a terminal or a pipe."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
