"""The `fishcore` command. Each public module here holds one subcommand, as `command`, and is loaded when named."""

import io
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from fishcore import __version__
from fishcore._util.files import printable

_INTERRUPTED = 130  # the shell's status for Ctrl-C


class _Failure(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _prepare_streams()
        with _plain_errors(ctx):  # --help and --version write here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_errors(ctx):
            return super().invoke(ctx)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be in a script that the encoding lacks


@contextmanager
def _plain_errors(ctx: click.Context) -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()  # so that a full disk is reported here
    except BrokenPipeError:
        raise  # Click ends quietly
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python would try it again at exit, and complain a second time
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = f"{error.filename}: " if error.filename and error.strerror else ""
        raise _Failure(printable(f"{place}{error.strerror or error}")) from error
    except ValueError as error:
        raise _Failure(printable(str(error))) from error
    except MemoryError as error:
        raise _Failure("out of memory: try a smaller --memory") from error
    except KeyboardInterrupt:
        ctx.exit(_INTERRUPTED)


@click.group("fishcore", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="fishcore")
def main() -> None:
    """An exact solver and engine for the board game Hey, That's My Fish!"""
