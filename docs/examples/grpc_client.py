"""Designs a system over Charrette's gRPC services, and prints it as Mermaid.

    python3 grpc_client.py "a URL shortener with click analytics"

It needs `grpcio` and `grpcio-tools`. CHARRETTE_SESSION_URL and CHARRETTE_CANVAS_URL
name the services, and CHARRETTE_TOKEN is needed with sign-in on.
"""

import os
import sys
import uuid
from pathlib import Path
from typing import Any

import grpc

# This compiles the contracts as they are imported. A larger program would run protoc.
sys.path.append(str(Path(__file__).resolve().parents[2] / "proto"))
canvas_pb, canvas_grpc = grpc.protos_and_services("charrette/canvas/v1/service.proto")
session_pb, session_grpc = grpc.protos_and_services("charrette/session/v1/service.proto")

TOKEN = os.environ.get("CHARRETTE_TOKEN")
METADATA = [("authorization", f"Bearer {TOKEN}")] if TOKEN else []
# A turn has 300 seconds.
TIMEOUT_SECONDS = 330


def channel(variable: str, default: str) -> grpc.Channel:
    return grpc.insecure_channel(os.environ.get(variable, default).removeprefix("http://"))


def call(method: Any, request: Any) -> Any:
    """Makes an RPC. Exits with the service's reason if refused."""
    try:
        return method(request, metadata=METADATA, timeout=TIMEOUT_SECONDS)
    except grpc.RpcError as refusal:
        sys.exit(f"{refusal.code().name}: {refusal.details()}")


def main(prompt: str) -> None:
    sessions = session_grpc.SessionServiceStub(channel("CHARRETTE_SESSION_URL", "127.0.0.1:7421"))
    canvas = canvas_grpc.CanvasServiceStub(channel("CHARRETTE_CANVAS_URL", "127.0.0.1:7423"))

    room = call(canvas.CreateRoom, canvas_pb.CreateRoomRequest(title=prompt[:60])).room
    session = call(sessions.CreateSession, session_pb.CreateSessionRequest(room_id=room.id)).session

    def take_turn(**said: object) -> Any:
        # With a request id, a call whose answer was lost is safe to make again.
        request = session_pb.StartTurnRequest(
            session_id=session.id, request_id=str(uuid.uuid4()), wait=True, **said
        )
        return call(sessions.StartTurn, request).turn.reply

    reply = take_turn(message={"text": prompt})
    if reply.HasField("questions"):
        reply = take_turn(skip={})
    if reply.HasField("plan"):
        reply = take_turn(generate={"plan_id": reply.plan.id})
    if not reply.HasField("result"):
        sys.exit(reply.text)

    print(reply.text, file=sys.stderr)
    export = canvas_pb.ExportRoomRequest(room_id=room.id, format="mermaid")
    sys.stdout.buffer.write(call(canvas.ExportRoom, export).file.content)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
