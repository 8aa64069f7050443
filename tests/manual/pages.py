"""The README and the pages under docs/, taken apart."""

import inspect
import re
import shlex
import shutil
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from markdown_it import MarkdownIt

from eq_negotiator.cli.app import parse

ROOT = Path(__file__).parents[2]

# Where a shell would take `eqn` as a command, unlike the release in `helm install eqn`.
_COMMAND = re.compile(r"(?:^|[;|&(]|\bdo ) *(?:\w+=\S+ +)*(?:\.venv/bin/)?eqn (?=(.*))", re.M)
_OPERATORS = set("();<>|&")


@dataclass(frozen=True)
class Command:
    # After `eqn`.
    words: tuple[str, ...]
    # The file that its output is redirected to.
    output: str | None = None

    def __str__(self):
        return shlex.join(self.words)

    def parsed(self):
        """Each parameter's value, by name, with any sets of flags spread out."""
        call = parse(self.words)
        bound = inspect.signature(call.func).bind(*call.args, **call.keywords)
        bound.apply_defaults()
        values = bound.arguments
        return values | values.get("given", {}) | getattr(values.get("options"), "__dict__", {})


def commands_in(script):
    for rest in _COMMAND.findall(script.replace("\\\n", " ")):
        # The one placeholder whose form the parser checks.
        line = rest.replace("HOST:PORT", "127.0.0.1:50051")
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        tokens = list(lexer)
        words = tuple(takewhile(lambda token: not _OPERATORS.issuperset(token), tokens))
        operator, target, *_ = *tokens[len(words) :], None, None
        yield Command(words, target if operator in (">", ">>") else None)


class Page:
    def __init__(self, path):
        self.path, self.text = path, path.read_text("utf-8")
        self._blocks = MarkdownIt().enable("table").parse(self.text)
        self._spans = [span for block in self._blocks for span in block.children or ()]

    def __str__(self):
        return self.path.name

    def fenced(self, *languages):
        return [block.content for block in self._blocks if block.info in languages]

    def commands(self):
        return [each for script in self.fenced("sh", "text") for each in commands_in(script)]

    def code_spans(self):
        return [span.content for span in self._spans if span.type == "code_inline"]

    def links(self):
        targets = (span.attrs.get("href") or span.attrs.get("src") for span in self._spans)
        return [target for target in targets if target and "://" not in target]

    def anchors(self):
        """As GitHub makes them from the headings."""
        pairs = zip(self._blocks, self._blocks[1:], strict=False)
        headings = (text.content for opening, text in pairs if opening.type == "heading_open")
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


README = Page(ROOT / "README.md")
PAGES = [README, *map(Page, sorted((ROOT / "docs").glob("*.md")))]


def furnish(folder):
    """With the files that the manual takes its reader to have."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "secrets").mkdir()
    shutil.copy(ROOT / "examples/portfolio.csv", folder / "CASES.csv")
