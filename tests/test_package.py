"""What holds for the package as a whole: its README, its layers and its public names."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import wmr_nb

ROOT = Path(__file__).parent.parent
GROUND_FLOOR = {"svm", "grouping", "io"}
LAYERS = ["cli", "study", "ensemble", "combine", "theory"]


def test_the_readme_prints_what_it_shows(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", readme, re.DOTALL))
    shown = "\n".join(re.findall(r"```text\n(.*?)```", readme, re.DOTALL))
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.split() == shown.split() != []


def parts_imported_by(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            if module.startswith("wmr_nb."):
                yield module.split(".")[1]


def test_imports_run_one_way():
    for path in (ROOT / "wmr_nb").rglob("[a-z]*.py"):
        part = path.relative_to(ROOT / "wmr_nb").parts[0].removesuffix(".py")
        allowed = {part} if part in GROUND_FLOOR else {*LAYERS[LAYERS.index(part) :], *GROUND_FLOOR}
        assert set(parts_imported_by(path)) <= allowed, path


def test_importing_every_name_neither_draws_nor_compiles():
    code = """
import sys
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    from wmr_nb import *
assert not compiled.buffer
assert not {"matplotlib", "nbdev", "fastcore", "IPython"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_reference_lists_every_public_name():
    reference = (ROOT / "nbs" / "04_reference.ipynb").read_text(encoding="utf-8")
    assert set(wmr_nb.__all__) <= set(re.findall(r"show_doc\((\w+)", reference))
