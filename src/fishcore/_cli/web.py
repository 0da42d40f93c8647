import contextlib
import socket
import threading
import webbrowser

import click

from fishcore._ui.web import addresses


@click.command("web")
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address to listen on. 0.0.0.0 lets other devices in."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8060, show_default=True, help="0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(host: str, port: int, no_browser: bool) -> None:
    """Play, analyze, set up and review in a browser."""
    try:
        from fishcore._ui.web.app import Server, create_app
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("starlette", "uvicorn"):
            raise
        raise OSError("the extra fishcore[web] is missing: run pip install starlette uvicorn") from None

    with addresses.listen(host, port) as listener:
        url, private = addresses.own_url(listener), addresses.is_private(listener)

        def announce() -> None:
            click.echo(f"fishcore is at {url} (Ctrl-C stops it)")
            if not private:
                click.echo(f"On a tablet or phone, type {' or '.join(addresses.network_urls(listener))}")
                click.echo("Anyone on that network can use it: there is no password.")
            if not no_browser:
                # On a thread, because some browsers' commands return only when they are closed.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

        own_name = socket.gethostname()
        app = create_app(names=[host] if private else [host, own_name, f"{own_name}.local"])
        with contextlib.suppress(KeyboardInterrupt):
            Server(app, announce).run([listener])
