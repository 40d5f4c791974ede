"""Writes a release's folder in tests/suite/stored: its databases, its answers and its contract.

    .ci/postgres python3 .ci/record_release.py target/debug/charrette

It needs `buf` on PATH.
"""

import json
import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
COMPOSE = """services:
  reports: {image: example/reports, depends_on: [warehouse, legacy]}
  warehouse: {image: "postgres:17"}
  legacy: {image: example/legacy}
"""


class Api:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, self.headers, method=method)
        with self.opener.open(request) as response:
            return json.loads(response.read() or "null")

    def post(self, path: str, **fields: object) -> Any:
        return self.call("POST", path, fields)

    def plan(self, room: str, text: str, draw: bool = True) -> str:
        """Asks for a plan in a new session, and returns the session's path."""
        session = f"/v1/sessions/{self.post(f'{room}/sessions', allowEdits=True)['id']}"
        self.post(f"{session}/turns?wait=true", message={"text": text})
        if draw:
            self.post(f"{session}/turns?wait=true", generate={})
        return session


@contextmanager
def serving(binary: str, storage: dict[str, str]) -> Iterator[Api]:
    """Signs in as `local`, since the test opens the data with sign-in off."""
    env = {**storage, "CHARRETTE_LOG": "warn", "CHARRETTE_JWT_SECRET": secrets.token_hex(32)}
    mint = [binary, "token", "--name=Owner", "--email=owner@example.com"]
    token = subprocess.check_output(mint, env=env, text=True).strip()
    up = [binary, "up", "--listen=127.0.0.1:0"]
    with subprocess.Popen(up, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield Api(server.stdout.readline().split()[-1], token)
        finally:
            server.terminate()


def fill(api: Api) -> dict[str, Any]:
    """Stores something of every kind, and returns the answers to expect by their paths."""
    room_id = api.post("/v1/rooms", title="Shop")["id"]
    room = f"/v1/rooms/{room_id}"
    api.plan(room, "An online shop with search and card payments, for 50,000 orders a day")
    api.post(f"{room}/scan", files=[{"path": "compose.yaml", "text": COMPOSE}])
    ids = {node["label"]: node["id"] for node in api.call("GET", room)["nodes"]}
    ops = [
        {"removeNode": {"id": ids["legacy"]}},
        {"addNode": {"id": "loose", "label": "Loose end"}},
        {"setView": {"title": "Reports", "around": ids["reports"]}},
    ]
    api.post(f"{room}/changes", ops=ops)
    api.post(f"{room}/review/accept", rule="unconnected", ids=["loose"], reason="Planned")
    tidy = api.post(f"{room}/changes", ops=[{"tidy": {"direction": "DIRECTION_DOWN"}}])
    api.post(f"{room}/changes/{tidy['id']}/undo")
    api.post(f"{room}/restore", version=tidy["version"])

    thread = api.post(f"{room}/comments", text="Who reads these?", on=ids["reports"])["id"]
    api.post(f"{room}/comments", text="Finance does.", replyTo=thread)
    api.call("PATCH", f"{room}/comments/{thread}", {"resolved": True})
    api.post(f"{room}/invitations", person="guest@example.com", role="MEMBER_ROLE_VIEWER")

    copy_id = api.call("POST", "/v1/rooms", {"from": room_id, "copyMembers": True})["id"]
    copy = f"/v1/rooms/{copy_id}"
    api.plan(copy, "add a cache in front of Product DB")
    api.call("POST", f"{room}/adopt", {"from": copy_id})
    session = api.plan(room, "add rate limiting", draw=False)

    parts = ["", "?version=3", "/members", "/comments", "/changes?brief=true"]
    paths = [*(room + part for part in parts), copy, "/v1/people?users=local", session]
    return {path: api.call("GET", path) for path in paths}


def record(binary: str, storage: dict[str, str], folder: Path) -> None:
    folder.mkdir()
    with serving(binary, storage) as api:
        expected = json.dumps(fill(api), indent=1, ensure_ascii=False)
    (folder / "expected.json").write_text(expected + "\n")


def portable(dump: str) -> str:
    """Without settings, comments or the schema's name, so that it loads into any schema."""
    noise = r"^(--|\\|SET |SELECT pg_catalog\.set_config).*\n"
    statements = re.sub(noise, "", dump, flags=re.MULTILINE).replace("public.", "")
    return re.sub(r"\n{3,}", "\n\n", statements).strip() + "\n"


def main(binary: str) -> None:
    version = subprocess.check_output([binary, "--version"], text=True).split()[-1]
    folder = ROOT / "tests/suite/stored" / version
    with tempfile.TemporaryDirectory() as data:
        record(binary, {"CHARRETTE_DATA": data}, folder)
        for name in ("session.sqlite", "canvas.sqlite"):
            with closing(sqlite3.connect(Path(data, name))) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            shutil.copy(Path(data, name), folder)

        url = os.environ["CHARRETTE_TEST_POSTGRES_URL"]
        record(binary, {"CHARRETTE_DATA": data, "CHARRETTE_DATABASE_URL": url}, folder / "postgres")
    pg_dump = Path(os.environ["CHARRETTE_TEST_POSTGRES_BIN"], "pg_dump")
    dump = subprocess.check_output([pg_dump, "--inserts", "--no-owner", url], text=True)
    (folder / "postgres/dump.sql").write_text(portable(dump))
    contract = ["buf", "build", "--exclude-source-info", "-o", str(folder / "contract.binpb")]
    subprocess.check_call(contract, cwd=ROOT)


if __name__ == "__main__":
    main(sys.argv[1])
