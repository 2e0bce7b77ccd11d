"""The page for scoring by hand. It listens on this machine only, at an address with a secret."""

import json
import secrets
import threading
import webbrowser
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ladder.classroom.grading.marks import Assignment, Item, Mark, Record
from ladder.classroom.grading.scores import Slot
from ladder.classroom.grading.students import Student
from ladder.course.notebook import Written
from ladder.support.errors import LadderError

FILES = {"": ("scoring.html", "text/html"), "scoring.js": ("scoring.js", "text/javascript")}
POLICY = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'"
MAX_REQUEST = 100_000  # bytes


class ScoringServer(ThreadingHTTPServer):
    def __init__(self, assignment: Assignment, students: list[Student]) -> None:
        super().__init__(("127.0.0.1", 0), Request)
        self.assignment, self.students = assignment, students
        self.token = secrets.token_urlsafe()
        self.url = f"http://127.0.0.1:{self.server_port}/{self.token}/"
        self.lock = threading.Lock()
        self.slots: list[tuple[Slot, float]] = []  # What each card saves to, and its most points.

    def questions(self) -> list[dict[str, Any]]:
        """The written questions, the exercises and the totals, with a card for each answer."""
        records = [self.assignment.record_of(student) for student in self.students]
        items = sorted(self.assignment.items, key=lambda i: not isinstance(i.question, Written))
        self.slots = []
        questions = [self.question(item, records) for item in items]
        totals = {
            "title": "Totals",
            "points": self.assignment.possible,
            "rubric": "A total that you set replaces the sum. Set one for late work, or when a "
            "note holds the sum back.",
            "model": "",
            "cards": [self.total_card(record) for record in records],
        }
        return [question for question in [*questions, totals] if question["cards"]]

    def question(self, item: Item, records: list[Record]) -> dict[str, Any]:
        """A group's answer is scored once, for all its members."""
        groups: dict[str, tuple[Mark, list[str]]] = {}
        for record in records:
            for mark in record.marks:
                if mark.item is item:
                    groups.setdefault(mark.file.file, (mark, []))[1].append(record.student.name)
        question = item.question
        is_written = isinstance(question, Written)
        asked = item.notebook.cells[question.cell - 1].source
        return {
            "title": item.title,
            "points": question.points,
            "asked": asked.replace("**", "") if is_written else "",
            "rubric": getattr(question, "rubric", "A mark that you give replaces the check's."),
            "model": question.answer,
            "code": not is_written,
            "cards": [self.card(mark, names) for mark, names in groups.values()],
        }

    def card(self, mark: Mark, names: list[str]) -> dict[str, Any]:
        details = [mark.outdated]
        if mark.verdict and mark.verdict.doubt:
            details.append(f"Needs a look: it {mark.verdict.doubt}.")
        elif mark.verdict and mark.verdict.result is not None:
            details.append(mark.verdict.result.message)
        elif not mark.slot.answer and mark.automatic is None:
            details.append(f"The answer's cell was not found. Look in {mark.file.file}.")
        self.slots.append((mark.slot, mark.item.question.points))
        return {
            "slot": len(self.slots) - 1,
            "who": " · ".join(names),
            "answer": mark.slot.answer,
            "details": "\n".join(filter(None, details)),
            "automatic": mark.automatic,
            "given": mark.given,
            "comment": mark.comment,
        }

    def total_card(self, record: Record) -> dict[str, Any]:
        lines = [
            f"{'?' if mark.points is None else format(mark.points, 'g'):>5}  {mark.item.title}"
            for mark in record.marks
        ]
        self.slots.append((record.slot, self.assignment.possible))
        is_held = record.is_held and bool(record.student.own or record.marks)
        return {
            "slot": len(self.slots) - 1,
            "who": f"{record.student.name} ({record.student.id})"
            if record.student.id
            else record.student.name,
            "answer": "\n".join([*lines, f"{record.subtotal:>5g}  in all"]),
            "details": "\n".join(["Late.", *record.notes] if record.late else record.notes),
            "automatic": None if record.is_held else record.subtotal,
            "optional": not is_held,
            "given": record.given,
            "comment": record.comment,
        }

    def save(self, slot: int, points: float | None, comment: str) -> None:
        place, most = self.slots[slot]
        if points is not None and not 0 <= points <= most:
            raise LadderError(f"Give a number from 0 to {most:g}.")
        self.assignment.scores.put(place, points, str(comment))


class Request(BaseHTTPRequestHandler):
    server: ScoringServer

    def action(self) -> str | None:
        """What is asked for, or None if the address does not have the secret."""
        token, slash, action = self.path.removeprefix("/").partition("/")
        is_right = secrets.compare_digest(token.encode(), self.server.token.encode())
        return action if is_right and slash else None

    def do_GET(self) -> None:
        if (action := self.action()) in FILES:
            name, kind = FILES[str(action)]
            self.reply(200, Path(__file__).with_name(name).read_text(encoding="utf-8"), kind)
        elif action == "questions":
            with self.server.lock:
                self.reply(200, json.dumps(self.server.questions()), "application/json")
        else:
            self.reply(404, "Open the whole address that `ladder grade --score` printed.")

    def do_POST(self) -> None:
        if (action := self.action()) == "finish":
            self.reply(200, "")
            self.server.shutdown()
        elif action == "save":
            try:
                size = int(self.headers["Content-Length"])
                if not 0 < size <= MAX_REQUEST:
                    raise LadderError("The comment is too long.")
                score = json.loads(self.rfile.read(size))
                with self.server.lock:
                    self.server.save(**score)
            except (ValueError, TypeError, LookupError, OSError) as error:
                self.reply(400, str(error))
            else:
                self.reply(200, "")
        else:
            self.reply(404, "")

    def reply(self, status: int, text: str, kind: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode("utf-8", "replace"))

    def log_message(self, format: str, *arguments: Any) -> None:
        """Keep the terminal quiet."""


def serve(assignment: Assignment, students: list[Student]) -> None:
    """Return when the instructor presses Finish, or Ctrl+C."""
    with ScoringServer(assignment, students) as server, suppress(KeyboardInterrupt):
        print(f"Score at {server.url}", flush=True)
        print("Each score is saved at once. Press Finish there, or Ctrl+C here.", flush=True)
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever(0.1)
