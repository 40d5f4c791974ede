"""Designs a system over Charrette's HTTP API, with only the standard library.

    python3 http_client.py "a URL shortener with click analytics" > design.svg

CHARRETTE_SERVER names the server, and CHARRETTE_TOKEN is needed with sign-in on.
"""

import json
import os
import sys
import uuid
from collections.abc import Iterator
from http.client import HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = os.environ.get("CHARRETTE_SERVER", "http://127.0.0.1:7420").rstrip("/")
TOKEN = os.environ.get("CHARRETTE_TOKEN")

Json = dict[str, Any]


def send(path: str, body: Json | None = None) -> HTTPResponse:
    """GETs `path`, or POSTs `body` to it. Exits with the API's reason if refused."""
    request = Request(f"{SERVER}/v1{path}")
    if body is not None:
        # With a request id, a POST whose answer was lost is safe to send again.
        request.data = json.dumps({**body, "requestId": str(uuid.uuid4())}).encode()
        request.add_header("Content-Type", "application/json")
    if TOKEN:
        request.add_header("Authorization", f"Bearer {TOKEN}")
    try:
        response: HTTPResponse = urlopen(request)
    except HTTPError as refusal:
        error = json.load(refusal)["error"]
        sys.exit(f"{error['reason']}: {error['message']}")
    return response


def events(stream: HTTPResponse) -> Iterator[tuple[str, Json]]:
    """The name and data of each server-sent event."""
    name = ""
    for line in stream:
        field, _, value = line.decode().rstrip("\n").partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


def take_turn(session: str, said: Json) -> Json:
    """Starts a turn, prints its stages, and returns the agent's reply."""
    # Whatever happens after the stream has opened is on it.
    with send(f"{session}/events") as stream:
        turn = json.load(send(f"{session}/turns", said))
        for name, data in events(stream):
            if name == "stage":
                print(data["stage"], file=sys.stderr)
            elif name == "message" and data["author"] == "AUTHOR_AGENT":
                return data
    # The stream ended early, but the turn runs on.
    reply: Json = json.load(send(f"{session}/turns/{turn['id']}?wait=true"))["reply"]
    return reply


def main(prompt: str) -> None:
    room = "/rooms/" + json.load(send("/rooms", {"title": prompt[:60]}))["id"]
    session = "/sessions/" + json.load(send(f"{room}/sessions", {}))["id"]

    reply = take_turn(session, {"message": {"text": prompt}})
    if "questions" in reply:
        reply = take_turn(session, {"skip": {}})
    if "plan" in reply:
        reply = take_turn(session, {"generate": {"planId": reply["plan"]["id"]}})
    if "result" not in reply:
        sys.exit(reply["text"])

    print(reply["text"], file=sys.stderr)
    sys.stdout.buffer.write(send(f"{room}/export?format=svg").read())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
