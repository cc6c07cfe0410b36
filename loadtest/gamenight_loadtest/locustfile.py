"""Every kind of user. A worker that is sent this file needs gamenight's extra `loadtest`."""

from gamenight_loadtest.users import *  # noqa: F403
