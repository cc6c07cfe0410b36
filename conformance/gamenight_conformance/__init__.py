"""What every game and every bot must do, as classes for a game's own pytest tests to inherit."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("bots", "rules", "walk")))

from gamenight_conformance.bots import Bots  # noqa: E402
from gamenight_conformance.rules import Rules  # noqa: E402

__all__ = ["Bots", "Rules"]
