"""Install the project in each of the three ways, and use it outside the checkout: make package.

This needs the package index, so it is no part of `make test`.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
EXAMPLE = "\n".join(re.findall(r"```python\n(.*?)```", README, re.DOTALL))
CONTENTS = """
from importlib import metadata, resources, util
assert not any(util.find_spec(name) for name in ("nbdev", "fastcore", "IPython", "jupyter_core"))
assert (resources.files("wmr_nb") / "py.typed").is_file()
assert metadata.metadata("wmr_nb")["License-Expression"] == "Apache-2.0"
"""


def run(*command, folder):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def main(folder):
    python, wmr = (folder / "venv" / "bin" / name for name in ("python", "wmr"))
    run(sys.executable, "-m", "build", "--outdir", "dist", ROOT, folder=folder)
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    (wheel,), (sdist,) = folder.glob("dist/*.whl"), folder.glob("dist/*.tar.gz")
    url = ROOT.as_uri().replace("file://", "file://localhost")  # pip 23 refuses a URL with no host
    ways = {"wheel": wheel, "sdist": sdist, "git": f"wmr_nb[paper] @ git+{url}"}
    for way, requirement in ways.items():
        run(python, "-m", "pip", "install", "-q", requirement, folder=folder)
        run(python, "-c", CONTENTS + EXAMPLE, folder=folder)
        printed = run(wmr, "study", "--splits", "1", "--out", way, folder=folder)
        scores = (folder / way / "scores.csv").read_text(encoding="utf-8")
        assert "Table 4" in printed and "heart" in scores
        assert ("diabetis" in scores) == (way == "git"), "only the paper extra brings diabetis"
        run(python, "-m", "pip", "uninstall", "-q", "-y", "wmr_nb", folder=folder)
        print(f"{way}: the study and the README's example ran")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
