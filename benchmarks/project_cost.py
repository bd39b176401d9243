"""Time and peak memory of `mlcourse run 12` on 100,000 × 20, with 10,000 new rows. Needs Linux.

The time is the whole command's, with the lesson. The memory is that of its largest process.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from own_data import write_table

ROWS, NEW_ROWS = 100_000, 10_000


def measure(folder: Path, task: str) -> tuple[float, float, float]:
    """Return the wall seconds, and the CPU seconds and peak megabytes of the kernel."""
    write_table(folder / "train.csv", ROWS, task)
    write_table(folder / "new.csv", NEW_ROWS, task)
    command = [sys.executable, "-m", "mlcourse", "run", "12", "-p", "data_path", "train.csv"]
    command += ["-p", "target", "y", "-p", "predict_path", "new.csv"]
    start, cpu, peak = time.perf_counter(), 0.0, 0
    process = psutil.Popen(command, cwd=folder, stdout=sys.stderr)
    while process.poll() is None:
        with suppress(psutil.Error, OSError, IndexError):  # a process may end meanwhile
            for child in process.children(recursive=True):
                status = Path(f"/proc/{child.pid}/status").read_text(encoding="utf-8")
                peak = max(peak, int(status.split("VmHWM:")[1].split()[0]))
                cpu = max(cpu, sum(child.cpu_times()[:2]))
        time.sleep(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, cpu, peak * 1024 / 1e6


def main() -> None:
    print("| Target | Seconds | Kernel's CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for task in ("classification", "regression"):
        with tempfile.TemporaryDirectory() as folder:
            wall, cpu, peak = measure(Path(folder), task)
        print(f"| {task} | {wall:.0f} | {cpu:.0f} | {peak:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
