"""Prints the page's files as JSON."""

import json

from fishcore._ui.web.pages import page_files

print(json.dumps(page_files()))
