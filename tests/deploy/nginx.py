"""A real nginx with the configuration in deploy/, moved onto loopback."""

import grp
import os
import pwd
import re
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from loadtest.programs import installed
from tests.harness.redis_server import free_port
from tests.harness.waiting import PATIENCE, eventually

DEPLOY = Path(__file__).parents[2] / "deploy"
RELEASE = "1.30"  # as in compose.yaml
USER, PASSWORD = "club", "s3cret/ä@"
LOGIN = f"{USER}:{quote(PASSWORD, safe='')}@"


@contextmanager
def under_a_path_with_a_password(node):
    """nginx with the manual's lines for both. Gives the URL, which ends in /games."""
    manual = (DEPLOY.parent / "docs" / "deploying.md").read_text()
    (lines,) = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # nginx's workers may be another user's
        (folder / "htpasswd").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n", encoding="utf-8")
        lines = lines.replace("/etc/nginx/", f"{folder}/")
        # The shipped file serves at the root too, which would hide a link that leaves the path.
        lines += 'if ($request_uri !~ "^/games") { return 410; }'
        with Nginx(folder / "nginx", node.port, node.port, lines) as nginx:
            yield f"{nginx.url}/games"


class Nginx:
    def __init__(self, folder, first_port, second_port, lines=""):
        """`lines` go into its `server` block."""
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        folder.mkdir(parents=True)
        text = (DEPLOY / "nginx.conf").read_text()
        for pattern, here in {
            "/tmp/": f"{folder}/",
            "listen 8080": f"{lines}\nlisten 127.0.0.1:{self.port}",
            "node1:8000 resolve": f"127.0.0.1:{first_port}",
            "node2:8000 resolve": f"127.0.0.1:{second_port}",
            "resolver .*": "",
            "worker_processes auto": "worker_processes 1",
        }.items():
            text, changes = re.subn(pattern, here, text)
            assert changes, f"nginx.conf no longer has {pattern}"
        (folder / "nginx.conf").write_text(text)
        nginx = installed(f"nginx={RELEASE}", "sbin/nginx")
        directives = "daemon off;"
        if os.geteuid() == 0:  # nginx then wants a group named nobody, which Debian lacks
            directives += f"user nobody {grp.getgrgid(pwd.getpwnam('nobody').pw_gid).gr_name};"
        self._log = folder / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", directives],
                stderr=log,
            )
        eventually(self._listens)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def _listens(self):
        assert self.process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
