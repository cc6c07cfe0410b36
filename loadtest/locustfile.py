"""For `locust -f` in a checkout. `docs/load-testing.md` explains the users, and the options."""

from gamenight_loadtest.users import *  # noqa: F403
