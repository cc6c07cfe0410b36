"""The address of a load test that has shown the operator's key. No limit on an address binds it.

Each limit looks for it only when it is about to refuse, so that nobody else's move pays for the
look. Where addresses take turns, the whole test is one of them, and so people go before it.
"""

TESTER = "load-test"
