"""Runs the manual's recipes for a hosted site, as the docs have them, and visits the site.

Usage: python -m tests.recipes

A temporary folder stands for the machine: it is put in front of every system path. Only the
programs that need root are imitated. pip, npm, Caddy, PostgreSQL and the product are real.
"""

import configparser
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests import postgres
from tests.records import record
from tests.servers import serving

ROOT = Path(__file__).parents[1]
SYSTEM_FOLDERS = ("etc/caddy", "etc/systemd/system", "opt", "usr/local/bin", "var/lib")
SYSTEM_PATH = re.compile(r"(?<![\w./:])/(?=(?:etc|opt|usr/local|var)/)")
HOST = "cards.example.org"
THROUGH_CADDY = {"Host": HOST, "X-Forwarded-Proto": "https"}
IMITATED = {
    "apt": 'test "$1" = install',
    "systemctl": 'echo "$*" >> "$MACHINE/systemctl.log"',
    "useradd": 'test "$1 $2" = "--system --home-dir"; echo "$3" > "$MACHINE/home-of-$4"',
    "runuser": 'test "$1 $3" = "-u --"; HOME=$(cat "$MACHINE/home-of-$2"); shift 3; exec "$@"',
}


def recipes(page, heading):
    """The shell blocks between a heading and the next one."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^##|\Z)", text, re.DOTALL | re.MULTILINE)[1]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


class Machine:
    def __init__(self, folder):
        self.folder, self.checkout = folder, folder / "checkout"
        for name in (*SYSTEM_FOLDERS, "imitated", "root"):
            (folder / name).mkdir(parents=True)
        for name, script in IMITATED.items():
            (folder / "imitated" / name).write_text(f"#!/bin/sh -e\n{script}\n")
            (folder / "imitated" / name).chmod(0o755)
        tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
        for name in tracked.split("\0")[:-1]:
            (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.checkout / name)
        for file in (self.checkout / "deploy").iterdir():
            file.write_text(self.relocated(file.read_text()))

    def relocated(self, text):
        return SYSTEM_PATH.sub(f"{self.folder}/", text)

    def run(self, script, **more):
        """As root in the checkout. Returns what it printed."""
        path = f"{self.folder}/imitated:{self.folder}/usr/local/bin:{os.environ['PATH']}"
        # The site's user has another home, which lacks this machine's choice of registry.
        registry = subprocess.check_output(["npm", "config", "get", "registry"], text=True).strip()
        own = {"PATH": path, "MACHINE": str(self.folder), "npm_config_registry": registry}
        command = ["bash", "-euo", "pipefail", "-c", self.relocated(script)]
        done = subprocess.run(
            command, cwd=self.checkout, env=os.environ | own | more, capture_output=True, text=True
        )
        assert done.returncode == 0, script + done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def service(self):
        """Does for the installed unit what systemd would, but on a free port."""
        assert "enable --now kasino-referee" in (self.folder / "systemctl.log").read_text()
        unit = configparser.ConfigParser()
        unit.read(self.folder / "etc/systemd/system/kasino-referee.service")
        service = unit["Service"]
        lines = Path(service["EnvironmentFile"]).read_text().splitlines()
        pairs = (line.split("=", 1) for line in lines if not line.startswith("#"))
        settings = {name: value.strip('"') for name, value in pairs}
        home = (self.folder / f"home-of-{service['User']}").read_text().strip()
        assert home == f"{self.folder}/var/lib/{service['StateDirectory']}", (
            "It cannot write there."
        )
        program, command = service["ExecStart"].split()
        assert command == "serve"
        bare = {"HOME": home, "KASINO_DATA_DIR": "", "XDG_DATA_HOME": "", "DATABASE_URL": ""}
        with serving(self.folder / "root", [program], **bare | settings) as server:
            yield server


def get(server, path):
    status, content = server.request("GET", path, headers=THROUGH_CADDY)
    assert status == 200, (path, status)
    return content.decode()


def new_match(server):
    """Returns its key."""
    return server.api("POST", "matches", record(), THROUGH_CADDY)[1]["key"]


def check_the_site(machine):
    """Returns the key of a match on it."""
    install, links = recipes("hosting.md", "On the internet")
    [build] = recipes("pocket.md", "Publishing it")
    machine.run(install)
    assert HOST in machine.run("caddy adapt --config /etc/caddy/Caddyfile")
    with machine.service() as server:
        key = new_match(server)
        elsewhere = str(machine.folder / "root")
        printed = machine.run(links, KASINO_DATA_DIR=elsewhere, XDG_DATA_HOME=elsewhere)
        assert f"https://{HOST}/m/{key}/" in printed
        machine.run(build)
        assert 'href="/pocket/"' in get(server, "/")
        assert get(server, "/pocket/")
        assert get(server, "/pocket/worker.js")
    return key


def check_postgresql(machine, key):
    [recipe] = recipes("hosting.md", "PostgreSQL")
    dump, restore = recipe.splitlines()
    with postgres.cluster() as cluster:
        url = f"{cluster.address}/postgres"
        with (machine.folder / "etc/kasino-referee.env").open("a") as settings:
            settings.write(f'# A comment\nNOTE=two words $HOME\nDATABASE_URL="{url}"')
        machine.run("kasino-referee move")
        machine.run(dump, DATABASE_URL=url)
        with machine.service() as server:
            later = new_match(server)
        assert later in machine.run("kasino-referee links")
        machine.run(restore, DATABASE_URL=url)
        printed = machine.run("kasino-referee links")
        assert (key in printed, later in printed) == (True, False)


def check_github_pages(machine):
    workflow = (ROOT / ".github/workflows/pocket.yml").read_text()
    [command] = re.findall(r"- run: (.*)", workflow)
    [uploaded] = re.findall(r" path: (.*)", workflow)
    machine.run(command)
    assert (machine.checkout / uploaded / "index.html").exists()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(Path(folder))
        check_postgresql(machine, check_the_site(machine))
        check_github_pages(machine)
    print("The manual's recipes work as they are written.")
