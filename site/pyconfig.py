"""pyconfig.py HEADER, in Pyodide: turns another build's pyconfig.h into this build's, which npm does not carry."""

import re
import sys
import sysconfig
from pathlib import Path


def setting(line: re.Match[str]) -> str:
    value = sysconfig.get_config_var(line["name"])  # 0 where it is undefined
    return f"#define {line['name']} {value}" if value else ""


header = Path(sys.argv[1])
header.write_text(re.sub(r"(?m)^(#define|/\* #undef) (?P<name>[A-Z]\w*).*", setting, header.read_text()))
