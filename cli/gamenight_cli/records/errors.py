"""The two ways in which a record can fail to be verified."""


class Unreadable(Exception):
    """There is no record here to judge. The message says what there is instead."""


class Wrong(Exception):
    """The record doesn't hold. The message names the first thing that is wrong."""
