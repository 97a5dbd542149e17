"""An outside agent for Deixis. Put your own model in `describe` and `guess`.

As it is, it goes by hue alone, and gives a picture a name that only a copy of it understands.

pip install websockets
DEIXIS_AGENT_TOKEN=… python agent.py ws://127.0.0.1:3000/ws
"""

import colorsys
import functools
import json
import os
import sys
import time
import zlib
from typing import Any, NamedTuple
from urllib.parse import urljoin
from urllib.request import urlopen

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

HUES = {"red": 0, "orange": 30, "yellow": 60, "green": 120, "blue": 220, "purple": 290}

# A colour as [hue, saturation, lightness], or a picture as PNG.
Referent = list[int] | bytes


class Game(NamedTuple):
    server: str
    language: str
    instructions: str


def name(referent: Referent) -> str:
    if isinstance(referent, bytes):
        return f"picture {zlib.crc32(referent) % 1000:03}"
    return min(HUES, key=lambda word: gap(referent, word))


def gap(referent: Referent, word: str) -> int:
    if isinstance(referent, bytes) or word not in HUES:
        return 0 if word == name(referent) else 180
    return min((referent[0] - HUES[word]) % 360, (HUES[word] - referent[0]) % 360)


def describe(game: Game, referents: list[Referent], target: int) -> str:
    return name(referents[target])


def guess(game: Game, referents: list[Referent], messages: list[str]) -> int:
    named = [word for word in {*HUES, *map(name, referents)} if word in " ".join(messages).lower()]
    return min(range(len(referents)), key=lambda at: sum(gap(referents[at], w) for w in named))


@functools.lru_cache(maxsize=256)
def load(server: str, kind: str, value: str) -> Referent:
    if kind == "picture":
        with urlopen(urljoin(server, f"{value}/png"), timeout=30) as picture:
            return picture.read()
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(value[1:])))
    return [round(360 * hue), round(100 * saturation), round(100 * lightness)]


def move(game: Game, view: dict[str, Any], chat: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The id names the round, so repeating a move changes nothing."""
    said = [c["text"] for c in chat if c["round"] == view["round"] and c["role"] == "speaker"]
    listed = [load(game.server, *it) for one in view.get("referents", []) for it in one.items()]
    referents, phase = view.get("colors", listed), view["phase"]
    action = {"id": f"round-{view['round']}", "round": view["round"]}
    if phase["name"] == "describing" and not said:
        return action | {"type": "say", "text": describe(game, referents, phase["target"])}
    if phase["name"] == "guessing" and said:
        return action | {"type": "click", "place": guess(game, referents, said)}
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
            if frame["type"] == "seated":
                server = url.replace("ws", "http", 1)
                game = Game(server, frame["language"], frame.get("instructions", ""))
            view, chat = frame.get("view", view), frame.get("chat", chat)
            if frame["type"] == "said":
                chat.append(frame)
            if view.get("summary"):
                return
            # A beat comes every 20 s, which retries a move that was refused.
            if view and frame["type"] != "refused" and (action := move(game, view, chat)):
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
