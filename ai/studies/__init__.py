"""Measurements of the bots. They are not shipped; `docs/bots.md` has their figures."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the server, and before numpy loads
