"""An outside agent for Deixis, which goes by hue alone. Put your own model in its place.

pip install websockets
DEIXIS_AGENT_TOKEN=… python agent.py ws://127.0.0.1:3000/ws
"""

import json
import os
import sys
import time
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

HUES = {"red": 0, "orange": 30, "yellow": 60, "green": 120, "blue": 220, "purple": 290}


def gap(hue: int, word: str) -> int:
    return min((hue - HUES[word]) % 360, (HUES[word] - hue) % 360)


def describe(colors: list[list[int]], target: int) -> str:
    return min(HUES, key=lambda word: gap(colors[target][0], word))


def guess(colors: list[list[int]], messages: list[str]) -> int:
    named = [word for word in HUES if word in " ".join(messages).lower()]
    return min(range(3), key=lambda place: sum(gap(colors[place][0], word) for word in named))


def move(view: dict[str, Any], chat: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The id names the round, so repeating a move changes nothing."""
    said = [c["text"] for c in chat if c["round"] == view["round"] and c["role"] == "speaker"]
    action = {"id": f"round-{view['round']}", "round": view["round"]}
    if view["phase"]["name"] == "describing" and not said:
        return action | {"type": "say", "text": describe(view["colors"], view["phase"]["target"])}
    if view["phase"]["name"] == "guessing" and said:
        return action | {"type": "click", "place": guess(view["colors"], said)}
    return None


def play_one_game(url: str, token: str) -> None:
    with connect(url) as socket:
        hello = {"type": "hello", "protocol": 1, "token": token, "entry": {"way": "agent"}}
        socket.send(json.dumps(hello | {"groups": True}))
        view: dict[str, Any] = {}
        chat: list[dict[str, Any]] = []
        for frame in map(json.loads, socket):
            if frame["type"] == "closed":
                sys.exit(f"Turned away ({frame['reason']}). Is this the agent's latest token?")
            view, chat = frame.get("view", view), frame.get("chat", chat)
            if frame["type"] == "said":
                chat.append(frame)
            if view.get("summary"):
                return
            # A beat comes every 20 s, which retries a move that was refused.
            if view and frame["type"] != "refused" and (action := move(view, chat)):
                socket.send(json.dumps(action))


if __name__ == "__main__":
    if len(sys.argv) != 2 or "DEIXIS_AGENT_TOKEN" not in os.environ:
        sys.exit(__doc__)
    while True:
        try:
            play_one_game(sys.argv[1], os.environ["DEIXIS_AGENT_TOKEN"])
        except (OSError, ConnectionClosed, InvalidHandshake) as error:
            print(f"Reconnecting: {error}", file=sys.stderr)
            time.sleep(1)
