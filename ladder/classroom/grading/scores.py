"""The instructor's own scores, comments and changed marks, saved as each is given."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from ladder.support.errors import LadderError
from ladder.support.files import write_atomically

VERSION = 1


class Score(NamedTuple):
    points: float | None = None
    comment: str = ""
    answer: str = ""  # A digest of the answer that it was given for.


class Slot(NamedTuple):
    """Where one score is kept. It has several keys, so that it outlives a change of any one."""

    keys: list[str]
    answer: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.answer.split()).encode()).hexdigest()[:16]


class Scores:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.given = self.read()

    def read(self) -> dict[str, Score]:
        try:
            content = json.loads(self.path.read_bytes())
            if content["version"] != VERSION:
                raise ValueError(f"it is of version {content['version']}")
            given = {key: Score(**parts) for key, parts in content["scores"].items()}
            for key, score in given.items():
                if not isinstance(score.comment, str) or not 0 <= (score.points or 0) < 1e6:
                    raise ValueError(f"see {key}")
            return given
        except FileNotFoundError:
            return {}
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise LadderError(
                f"{self.path} holds your scores, but cannot be read ({error}). It is left as it "
                "is. Mend it, or move it away to score afresh."
            ) from None

    def get(self, slot: Slot) -> Score:
        return next((self.given[key] for key in slot.keys if key in self.given), Score())

    def put(self, slot: Slot, points: float | None, comment: str) -> None:
        """Read again first, in case another page has saved something meanwhile."""
        given = self.read() | dict.fromkeys(slot.keys, Score(points, comment, slot.digest))
        scores = {key: score._asdict() for key, score in given.items()}
        content = json.dumps({"version": VERSION, "scores": scores}, indent=1)
        write_atomically(self.path, content.encode())
        self.given = given
