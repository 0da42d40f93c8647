"""The files of both games' pages, for the server and for the static site."""

import json
from html import escape
from importlib.resources import files
from string import Template

from fishcore._engine.levels import LEVELS
from fishcore._game.cells import FULL_SIZE
from fishcore._render.art import CENTRES, DEFINITIONS, PLAYER_COLOURS, canvas
from fishcore._ui.commentary import seat_name


def page_files() -> dict[str, str]:
    """Each file's text by its path. All are read here, so no request ever names a path that is opened."""
    texts = {
        f"{prefix}{'' if file.name == 'index.html' else 'static/'}{file.name}": file.read_text("utf-8")
        for prefix, folder in {"": "static", "familie/": "familie_static"}.items()
        for file in (files("fishcore._ui.web") / folder).iterdir()
        if file.name.endswith((".html", ".js", ".css", ".svg"))
    }
    page = Template(texts["index.html"]).substitute(
        view_box="0 0 {} {}".format(*canvas(FULL_SIZE)),
        centres=escape(json.dumps(CENTRES)),
        definitions=DEFINITIONS,
        seats=escape(json.dumps(_seats())),
    )
    icon = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-34 -33 68 68">'
        f'{DEFINITIONS}<use href="#fc-floe"/><use href="#fc-fish1" transform="translate(0 5) scale(1.5)"/></svg>'
    )
    colours = "".join(f'[data-player="{n}"] {{ --owner: {colour}; }}\n' for n, colour in enumerate(PLAYER_COLOURS))
    return texts | {"index.html": page, "icon.svg": icon, "players.css": colours}


def _seats() -> list[dict[str, str]]:
    """The person, and the levels from the weakest, under headings that tell a newcomer where to start."""

    def group(level: int | str) -> str:
        return "Easy" if isinstance(level, str) or level < 3 else "Medium" if level < 6 else "Hard"

    engines = [{"value": str(level), "name": seat_name(level), "group": group(level)} for level in LEVELS]
    return [{"value": "0", "name": seat_name(None), "group": ""}, *engines]
