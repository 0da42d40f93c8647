"""A pickle names each class by its module. New ones name public modules, and the private names in old ones load."""

import sys
from types import FunctionType

# For each public package, the private modules that pickles of 0.1.0 name and that are gone.
_FORMER_MODULES = {
    "fishcore": "_errors _many _moves _position _regions _scoring _setup _solution _solving "
    "_records.findings _records.reviewing _records.writing",
    "fishcore.arena": "_sequential",
}


def publish(package: str, *items: object) -> None:
    """Make `package` the module of these classes and functions. Constants among them are passed over."""
    for item in items:
        if isinstance(item, type | FunctionType):
            item.__module__ = package
        if isinstance(item, type):
            publish(package, *(member.__func__ for member in vars(item).values() if isinstance(member, staticmethod)))
    for former in _FORMER_MODULES.get(package, "").split():
        sys.modules[f"{package}.{former}"] = sys.modules[package]
