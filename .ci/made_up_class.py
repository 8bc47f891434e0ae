"""An assignment of ten built-in challenges, and a class that has drawn at random."""

import base64
import hashlib
import json
import random
import re
import zipfile
from pathlib import Path

CHALLENGES = Path(__file__).resolve().parent.parent / "crates/core/assets/challenges"
# Six whose drawings run until they settle, and four that are judged after one generation.
CHOSEN = ("1-1", "1-3", "1-4", "1-5", "1-6", "4-2", "2-1", "2-4", "3-2", "3-3")
PUPILS = 150


def board_of(number: str) -> list[str]:
    (file,) = CHALLENGES.glob(f"{number}-*.rle")
    return [line for line in file.read_text().splitlines() if "Lifelab solution" not in line]


def random_drawing(board: list[str], chance: random.Random) -> str:
    """It uses the whole budget."""
    text = "\n".join(board)
    terms = re.findall(r"area=(\S+),(\S+),(\S+),(\S+) budget=(\d+)", text)[0]
    left, top, width, height, budget = map(int, terms)
    given = " ".join(re.findall(r"Lifelab fixed: (.*)", text)).split()
    squares = [f"{x},{y}" for x in range(left, left + width) for y in range(top, top + height)]
    return " ".join(chance.sample([it for it in squares if it not in given], budget))


def write(folder: Path) -> tuple[Path, Path]:
    """The assignment's file, and a zip of the hand-ins."""
    boards = [board_of(number) for number in CHOSEN]
    title = "Ten challenges"
    content = {"title": title, "tasks": [{"ask": "drawing", "board": it} for it in boards]}
    assignment = folder / "ten.assignment"
    assignment.write_text(json.dumps({"version": 1, "lifelab": "assignment"} | content))

    compact = json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode()
    digest = base64.urlsafe_b64encode(hashlib.sha256(compact).digest()).decode().rstrip("=")
    heading = {"version": 1, "lifelab": "hand-in", "assignment": digest, "title": title, "made": 0}
    chance = random.Random(1)
    archive = folder / "class.zip"
    with zipfile.ZipFile(archive, "w") as files:
        for number in range(PUPILS):
            work = [{"drawing": random_drawing(board, chance)} for board in boards]
            hand_in = heading | {"name": f"Pupil {number}", "work": work}
            files.writestr(f"{number}.handin", json.dumps(hand_in))
    return assignment, archive
