"""One round of a two-call LangGraph turn with a durable checkpointer.

A second argument is a PostgreSQL URL, without which the checkpointer is SQLite, or `streamed`,
which streams the plan.
"""

import os
import sqlite3
import sys
import uuid
from typing import Any, TypedDict

from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from measure import BASE_URL, MODEL, REQUEST, SYSTEM, measure

STREAMED = sys.argv[2:] == ["streamed"]


class State(TypedDict, total=False):
    request: str
    brief: str
    plan: str
    stored: bool


def run(checkpointer: Any) -> None:
    model = ChatOpenAI(model=MODEL, base_url=BASE_URL, api_key="none", max_retries=0)

    def ask(step: str, text: str, stream: bool = False) -> str:
        messages = [("system", f"{step}. {SYSTEM}"), ("user", text)]
        return str(model.invoke(messages, stream=stream).content)

    graph = StateGraph(State)
    graph.add_node("analyze", lambda state: {"brief": ask("Analyze", state["request"])})
    graph.add_node("plan", lambda state: {"plan": ask("Plan", state["brief"], STREAMED)})
    graph.add_node("store", lambda _: {"stored": True})
    for edge in [(START, "analyze"), ("analyze", "plan"), ("plan", "store"), ("store", END)]:
        graph.add_edge(*edge)
    agent = graph.compile(checkpointer=checkpointer)

    def turn() -> str:
        thread = {"configurable": {"thread_id": str(uuid.uuid4())}}
        return str(agent.invoke({"request": REQUEST}, thread, durability="sync")["plan"])

    measure(turn, 6 if STREAMED else 200, os.getpid(), calls_each=2)


def main() -> None:
    os.environ["LANGSMITH_TRACING"] = "false"
    if len(sys.argv) > 2 and not STREAMED:
        with PostgresSaver.from_conn_string(sys.argv[2]) as saver:
            saver.setup()
            run(saver)
    else:
        connection = sqlite3.connect("checkpoints.sqlite", check_same_thread=False)
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        run(SqliteSaver(connection))


if __name__ == "__main__":
    main()
