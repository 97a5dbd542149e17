"""Writes the pictures and lists that the example studies use, beside this file.

They stand in for each paper's own, which are not ours to ship. The descriptions are model-written.
"""

import colorsys
import csv
import itertools
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

HERE = Path(__file__).parent
RANDOM = random.Random(1)

Row = Sequence[object]

FIGURES = [chr(letter) for letter in range(ord("A"), ord("X") + 1)]
INKS = {"red": "#d1352b", "blue": "#2b62d1", "green": "#2a9d4a"}
SHAPES = {
    "disc": '<circle r="40"/>',
    "square": '<path d="M-36-36h72v72h-72z"/>',
    "triangle": '<path d="M0-40 42 36h-84z"/>',
}
SIZES = {"big": 1.0, "small": 0.45}
# Each drawing's three parts, with their outlines.
DRAWINGS = {
    "house": {
        "roof": "50,10 90,45 10,45",
        "walls": "20,45 80,45 80,90 20,90",
        "chimney": "68,10 78,10 78,35 68,26",
    },
    "boat": {
        "sail": "52,8 88,62 52,62",
        "hull": "8,68 92,68 75,90 25,90",
        "mast": "46,8 52,8 52,68 46,68",
    },
    "fish": {
        "body": "8,50 40,28 72,50 40,72",
        "tail": "70,50 94,28 94,72",
        "fin": "40,28 60,14 56,39",
    },
    "bird": {
        "wing": "35,55 55,10 68,55",
        "body": "20,55 92,55 50,78",
        "head": "4,52 20,38 30,55 20,55",
    },
    "tree": {
        "top": "50,5 75,40 25,40",
        "branches": "50,30 88,75 12,75",
        "trunk": "43,75 57,75 57,95 43,95",
    },
    "rocket": {
        "nose": "50,4 64,28 36,28",
        "body": "36,28 64,28 64,72 36,72",
        "fins": "36,72 64,72 82,95 18,95",
    },
    "cat": {
        "head": "15,8 30,20 45,8 45,42 15,42",
        "body": "30,42 68,92 22,92",
        "tail": "68,92 84,52 92,56 78,92",
    },
    "candle": {
        "flame": "50,4 60,20 50,34 40,20",
        "wax": "41,36 59,36 59,82 41,82",
        "holder": "20,82 80,82 70,94 30,94",
    },
    "lamp": {
        "shade": "35,8 65,8 84,45 16,45",
        "stem": "46,45 54,45 54,82 46,82",
        "foot": "50,76 74,94 26,94",
    },
    "chair": {
        "back": "25,6 36,6 36,52 25,52",
        "seat": "25,52 78,52 78,62 25,62",
        "legs": "25,62 78,62 78,94 68,94 68,70 35,70 35,94 25,94",
    },
    "key": {
        "bow": "4,50 22,30 40,50 22,70",
        "shaft": "36,45 94,45 94,55 36,55",
        "teeth": "72,55 94,55 94,72 83,62 72,72",
    },
    "hammer": {
        "head": "30,10 78,10 78,32 30,32",
        "handle": "47,32 59,32 59,94 47,94",
        "claw": "30,10 30,32 10,40",
    },
}


def picture(path: str, drawing: str) -> None:
    file = HERE / f"pictures/{path}.svg"
    file.parent.mkdir(parents=True, exist_ok=True)
    frame = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    file.write_text(f"{frame}{drawing}</svg>\n")


def table(path: str, header: str, rows: Iterable[Row]) -> None:
    file = HERE / f"lists/{path}.csv"
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", newline="", encoding="utf-8") as out:
        csv.writer(out, lineterminator="\n").writerows([header.split(","), *rows])


def shuffled(ids: Iterable[str]) -> list[str]:
    ids = list(ids)
    return RANDOM.sample(ids, len(ids))


def context(ids: Iterable[str]) -> str:
    return ";".join(shuffled(ids))


def colour(hue: float, lightness: float, saturation: float) -> str:
    parts = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def grids() -> None:
    """Families of three grids, which differ in one cell."""
    families = [[f"{family}{member}" for member in "abc"] for family in range(1, 9)]
    for family in families:
        hues, odd = [RANDOM.random() for _ in range(9)], RANDOM.randrange(9)
        for name in family:
            hues[odd] += 0.15
            cells = (
                f'<path d="M{2 + 32 * (at % 3)} {2 + 32 * (at // 3)}h32v32h-32z" '
                f'fill="{colour(hue, 0.5, 0.7)}"/>'
                for at, hue in enumerate(hues)
            )
            picture(f"grids/{name}", "".join(cells))
    rows = []
    for own in families:
        for target in own:
            kin = [name for name in own if name != target]
            for _ in range(2):
                others = RANDOM.sample([one for one in families if one != own], 2)
                far = [RANDOM.choice(family) for family in others]
                rows.append([target, context([target, *far]), "far"])
            rows.append([target, context([target, kin[0], far[0]]), "split"])
            rows.append([target, context(own), "close"])
    table("grids", "target,context,condition", rows)


def objects() -> None:
    """Things with a size, a colour and a shape."""
    things = list(itertools.product(SIZES, INKS, SHAPES))
    name = "-".join
    for size, ink, shape in things:
        style = f'transform="translate(50 50) scale({SIZES[size]})" fill="{INKS[ink]}"'
        picture(f"objects/{name((size, ink, shape))}", f"<g {style}>{SHAPES[shape]}</g>")
    pool, critical, fillers = [], [], []
    for target in things:
        size, ink, shape = target
        alike = [name(one) for one in things if one[2] == shape and one != target]
        unlike = [name(one) for one in things if one[2] != shape]
        for difficulty, others in [("hard", alike), ("easy", unlike)] * 3:
            shown = [name(target), *RANDOM.sample(others, 2)]
            pool.append([name(target), context(shown), difficulty])
        for sufficient, feature in [("size", 0), ("colour", 1)]:
            others = [name(o) for o in things if o[2] == shape and o[feature] != target[feature]]
            shown = [name(target), *RANDOM.sample(others, RANDOM.randint(2, len(others)))]
            critical.append([name(target), context(shown), "critical", sufficient])
            shown = [name(target), *RANDOM.sample(unlike, RANDOM.randint(2, 4))]
            fillers.append([name(target), context(shown), "filler", "shape"])
    table("pool", "target,context,difficulty", pool)
    rows = ([number, *row] for number, row in enumerate(critical + fillers, 1))
    table("modifiers", "item,target,context,kind,sufficient", rows)


def drawings() -> None:
    """In black and with coloured parts; described whole, by their parts, and in conversation."""
    for name, parts in DRAWINGS.items():
        for folder, inks in [("black", ["#000"] * 3), ("coloured", list(INKS.values()))]:
            shapes = zip(parts.values(), inks, strict=True)
            drawn = (f'<polygon points="{points}" fill="{ink}"/>' for points, ink in shapes)
            picture(f"{folder}/{name}", "".join(drawn))
    ten = list(DRAWINGS)[:10]
    in_parts = {name: "a {} with {}, {} and {}".format(name, *DRAWINGS[name]) for name in DRAWINGS}
    for kind, said in [("whole", {name: f"a {name}" for name in ten}), ("parts", in_parts)]:
        table(kind, "target,context,description", ([one, ";".join(ten), said[one]] for one in ten))
    for game in (1, 2):
        rows = []
        for repetition in range(1, 7):
            for name in shuffled(DRAWINGS):
                first = f"Speaker: {in_parts[name]}\nListener: got it"
                said = first if repetition <= game else f"Speaker: {name}"
                rows.append([name, ";".join(DRAWINGS), said, repetition])
        table(f"transcripts/game-{game}", "target,context,description,source_repetition", rows)


def figures() -> None:
    """Ten of the built-in figures at a time, with a check of attention in every tenth trial."""
    rows = []
    for number in range(1, 31):
        is_check = number % 10 == 0
        shown = RANDOM.sample(FIGURES, 10)
        if is_check:
            shown[0] = INKS["red"]
        rows.append([shown[0], context(shown), str(is_check).lower()])
    table("figures", "target,context,attention_check", rows)


def chips() -> None:
    chips = [colour(hue / 20, light, 0.7) for hue in range(20) for light in (0.2, 0.4, 0.6, 0.8)]
    table("chips", "item,target,context", ([at, chip, chip] for at, chip in enumerate(chips, 1)))


def parts() -> None:
    """Ten figures, of which six are practised. The last part comes back to all of them."""
    for number in range(1, 4):
        ten = sorted(RANDOM.sample(FIGURES, 10))
        six, shown = RANDOM.sample(ten, 6), ";".join(ten)
        rows = [[target, shown, str(target in six).lower()] for target in ten]
        table(f"before/{number}", "target,context,practised", rows)
        table(f"after/{number}", "target,context,practised", rows * 2)
        blocks = ([block, target, shown, "true"] for block in range(1, 6) for target in six)
        table(f"game/{number}", "block,target,context,practised", blocks)


def conventions() -> None:
    """A speaker who describes four drawings six times over, in fewer words as the game goes on."""
    four, rows = list(DRAWINGS)[:4], []
    for block in range(1, 7):
        for name in shuffled(four):
            first, second, third = DRAWINGS[name]
            wordings = [f"it has {first}, {second} and {third}", f"{first} and {second}", first]
            rows.append([block, name, ";".join(four), wordings[min(block // 2, 2)]])
    table("conventions", "block,target,context,description", rows)


if __name__ == "__main__":
    for write in (grids, objects, drawings, figures, chips, parts, conventions):
        write()
