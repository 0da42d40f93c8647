"""A pickle names each class by its module. New ones name public modules, and the private names in old ones load."""

from types import FunctionType

from fishcore._util.migrations import restore_pickled_names


def publish(package: str, *items: object) -> None:
    """Make `package` the module of these classes and functions. Constants among them are passed over."""
    for item in items:
        if isinstance(item, type | FunctionType):
            item.__module__ = package
        if isinstance(item, type):
            publish(package, *(member.__func__ for member in vars(item).values() if isinstance(member, staticmethod)))
    restore_pickled_names(package)
