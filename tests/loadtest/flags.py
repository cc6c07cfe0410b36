"""The load test's flags, for tests."""

from argparse import ArgumentParser

from gamenight_loadtest import options

# No time of a busy machine's fails a run with these.
UNTIMED = ("--max-p99-ms", "0", "--max-late-ms", "0", "--stall-seconds", "60")
FEW = ("--headless", "--only-summary", "--users", "4", "--spawn-rate", "100", "--think-ms", "50")
FEW += ("--bot-delay-ms", "50", "--games", "farkle", "--mix", "solo=3,rest=1", "--bot", "easy")
BRIEF = (*FEW, *UNTIMED, "--run-time", "4")


class Parser(ArgumentParser):
    """Stands in for locust's, since importing locust patches the process."""

    def add_argument(self, *names, include_in_web_ui=True, **details):
        return super().add_argument(*names, **details)


def parsed(*flags):
    parser = Parser()
    options.add_to(parser)
    return parser.parse_args(flags)
