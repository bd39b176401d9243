"""The commands of a learner and of an instructor, on finished Japanese copies.

    python benchmarks/commands.py [CHAPTER]

CHAPTER is the one that a class of thirty hands in.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE, STDOUT

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from learning import Notebook, mlcourse
from mlcourse.chapters import all_chapters

LEARNERS = 30


def time_command(name: str, *arguments: object) -> None:
    start = time.perf_counter()
    result = mlcourse(*arguments)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)
    print(f"| {name} | {time.perf_counter() - start:.1f} |", flush=True)


def time_lab(copy: Path) -> None:
    command = [sys.executable, "-m", "mlcourse", "lab", str(copy), "--no-browser", "--allow-root"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=PIPE, stderr=STDOUT, encoding="utf-8") as server:
        assert server.stdout
        next(line for line in server.stdout if re.search("Jupyter Server .* is running", line))
        print(f"| `lab`, until the server runs | {time.perf_counter() - start:.1f} |", flush=True)
        server.terminate()


def main(root: Path, handed_in: str) -> None:
    print("| Command | Seconds |\n|---|--:|")
    copy = root / "copy"
    time_command("`init`", "init", copy, "--lang", "ja")
    time_lab(copy)
    time_command("`exam`", "exam", "--lang", "ja", "--out", root / "exam.html")
    for chapter in all_chapters():
        Notebook(chapter.name, "ja").finish().save(copy)
    for command in ("check", "report"):
        time_command(f"`{command}`, one chapter", command, copy, "--chapter", "3")
        time_command(f"`{command} --subject math`", command, copy, "--subject", "math")
        time_command(f"`{command}`, the whole copy", command, copy)
    folders = [root / f"learner-{number}" for number in range(LEARNERS)]
    for folder in folders:
        Notebook(handed_in, "ja").finish().save(folder)
    name = f"`check`, {LEARNERS} copies of chapter {handed_in}"
    time_command(name, "check", *folders, "--chapter", handed_in, "--csv", root / "all.csv")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[1] if len(sys.argv) > 1 else "2")
