"""Prints, as JSON, the page's files and the sources of the modules that its worker starts with."""

import json
import sys

from fishcore._ui.web import pages, worker  # noqa: F401

sources = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
print(json.dumps({"pages": pages.page_files(), "sources": [name for name in sources if name.endswith(".py")]}))
