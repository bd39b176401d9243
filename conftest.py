"""Settings for the tests, and for nbval, which runs the notebooks as tests."""

import gc
import os

# Notebooks run side by side, and their arrays are too small to gain from threads.
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")
# By default, a seventh of the time goes on scanning the figures that the tests keep.
gc.set_threshold(100_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if hasattr(item, "output_timeout"):
            item.output_timeout = 120  # nbval's fixed 5 s fails on a busy machine
