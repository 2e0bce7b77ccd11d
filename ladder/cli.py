"""The `ladder` command. Only the chosen subcommand is imported, so that `solve` starts quickly."""

import argparse
import io
import sys
from importlib import import_module

from ladder.support.errors import LadderError

COMMANDS = {
    "lab": "copy the course to a folder and open it in JupyterLab",
    "site": "write the course as a static web site, with nothing to install",
    "solve": "print a shortest ladder; exit 1 when there is none",
    "morph": "solve a Word Morph puzzle from standard input",
    "puzzles": "write a printable sheet of fresh puzzles, and its key",
    "handout": "write the students' copies of your own solved notebooks",
    "grade": "run a folder of notebooks and grade them (no sandbox)",
}


def main(argv: list[str] | None = None) -> int:
    """Run a subcommand. Bad input gets one line on standard error and exit status 2."""
    argv = sys.argv[1:] if argv is None else argv
    cut = argv.index("--") if "--" in argv and argv[0] == "lab" else len(argv)
    arguments = parser(argv[0] if argv else "").parse_args(argv[:cut])
    arguments.jupyter = argv[cut + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        return int(arguments.run(arguments))
    except LadderError as error:
        print(f"ladder: {error}", file=sys.stderr)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        return 0
    except OSError as error:
        print(f"ladder: {error}. Check the path, and that you may write there.", file=sys.stderr)
    except KeyboardInterrupt:
        print("ladder: stopped before it finished.", file=sys.stderr)
        return 130
    return 2


def parser(chosen: str) -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="ladder", description="A word ladder course for JupyterLab.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        sub = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"ladder.commands.{name}")
            module.add_arguments(sub)
            sub.set_defaults(run=module.run)
    return top
