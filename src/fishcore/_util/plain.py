"""Results as the data that JSON holds."""

from dataclasses import is_dataclass
from math import isfinite
from typing import Any


def plain(value: Any) -> Any:
    """Things with fields become dicts, moves and positions their text, and infinite or unknown numbers None."""
    value = value._asdict() if hasattr(value, "_asdict") else vars(value) if is_dataclass(value) else value
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, float):
        return value if isfinite(value) else None
    return value if isinstance(value, str | int | None) else str(value)


def attributes(item: object, *names: str) -> dict[str, Any]:
    return {name: plain(getattr(item, name)) for name in names}
