"""Run one notebook's cells against the exported package: python run_notebook.py NOTEBOOK.

`nbdev-test` runs a notebook's own definitions, so it passes while the exported module is broken.
Here the export cells are skipped and the module's names stand in for them.
"""

import importlib
import os
import re
import sys
import traceback

import nbformat
from execnb.shell import CaptureShell

SKIPPED = re.compile(r"^#\| *(export[si]?|slow|eval: *false)\b", re.MULTILINE)


def exported_names(cells):
    for cell in cells:
        if target := re.search(r"^#\| *default_exp:? +(\S+)", cell.source, re.MULTILINE):
            module = importlib.import_module(f"wmr_nb.{target[1]}")
            return {name: value for name, value in vars(module).items() if name[:2] != "__"}
    return {}


def shown(outputs):
    """What a reader sees of a cell, as words: printed text, results, and a mark per figure."""
    words = []
    for output in outputs:
        data = output.get("data", {})
        if any(kind.startswith("image/") for kind in data):
            words.append("<figure>")
        elif output.get("name") != "stderr":
            words += "".join(output.get("text") or data.get("text/plain", "")).split()
    return words


def first_fault(path):
    """Describe the first cell that raises or shows something other than its stored output."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    shell = CaptureShell(path=".")  # as in Jupyter, the notebook's folder is importable
    shell.user_ns.update(exported_names(cells))
    for cell in cells:
        if SKIPPED.search(cell.source):
            continue
        now, stored = shown(shell.run(cell.source)), shown(cell.outputs)
        if shell.exc:
            return f"{cell.source}\n\n{''.join(traceback.format_exception(shell.exc))}"
        # Other versions of the libraries may print differently; the assertions still hold.
        if now != stored and not os.environ.get("IGNORE_STORED_OUTPUT"):
            return f"{cell.source}\n\nStale output: {' '.join(stored)}\nNow: {' '.join(now)}"
    return None


if __name__ == "__main__":
    sys.exit(first_fault(sys.argv[1]))
