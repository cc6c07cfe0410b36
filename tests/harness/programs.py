"""Other programs that tests run."""

import os
import shutil
import subprocess

from loadtest.programs import installed


def output_of(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def path_with_jq():
    """PATH, with a jq at its end if it has none."""
    extra = [] if shutil.which("jq") else [str(installed("jq", "bin"))]
    return os.pathsep.join([os.environ["PATH"], *extra])
