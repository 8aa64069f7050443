"""Turning HTML into the text that a mail program would show."""

import html
import re
from itertools import groupby

from lxml import etree

_HIDDEN = {"script", "style", "title", "xml"}
_BLOCKS = {"blockquote", "div", "h1", "h2", "h3", "h4", "hr", "li", "p", "pre", "table", "tr"}
_NAMES = "|".join(sorted(_HIDDEN | _BLOCKS)) + "|html|body|br|span|font|img|strong|em|o:p|[abiu]"
_KNOWN_TAG = re.compile(rf"</?(?:{_NAMES})(?:\s[^<>=]*+=[^<>]*+| ?/?)>", re.I)
# As in "pay <100 a month", "<3" and "<dana@example.com>".
_NOT_A_TAG = re.compile(r"<(?![!?]|/?[a-z][\w:-]*+(?:\s[^<>]*+|/)?>)", re.I)
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|apos|[lg]t|[lr][sd]quo|pound|euro|#x?[\da-fA-F]{1,6});")
_DEEPEST_QUOTATION = 4


def visible_text(text: str) -> str:
    """Text that has no markup is only stripped. A blockquote's lines start with ">"."""
    if not _KNOWN_TAG.search(text):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
    # Parsing to a tree would lose text that is deeply nested, or that follows "</html>".
    parser = etree.HTMLParser(target=_Page(keeps_breaks=text[0] != "<"), encoding="utf-8")
    return str(etree.fromstring(_NOT_A_TAG.sub("&lt;", text).encode(errors="replace"), parser))


class _Page:
    """Takes lxml's events, and collects lines with the depth of quotation of each."""

    def __init__(self, keeps_breaks: bool) -> None:
        self._open = dict.fromkeys(_HIDDEN | _BLOCKS, 0) | {"pre": int(keeps_breaks)}
        self._lines: list[tuple[int, str]] = []
        self._line = ""

    def start(self, tag: str, _attributes: object) -> None:
        self._pass(tag, 1)

    def end(self, tag: str) -> None:
        self._pass(tag, -1)

    def _pass(self, tag: str, change: int) -> None:
        if (tag == "br" and change > 0) or (tag in _BLOCKS and self._line):
            self._break()
        if tag in self._open:
            self._open[tag] += change
        self._line += " " if tag in ("td", "th") and self._line else ""

    def data(self, text: str) -> None:
        if not any(map(self._open.get, _HIDDEN)):
            for number, part in enumerate(text.split("\n") if self._open["pre"] else [text]):
                if number:
                    self._break()
                self._line += part if self._line else part.lstrip(" \t\r\n")

    def close(self) -> str:
        self._break()
        return "\n".join(
            f"{'>' * depth} {line}".strip()
            for (depth, line), repeats in groupby(self._lines)
            for _ in (repeats if line else [None])
        ).strip()

    def _break(self) -> None:
        depth = min(self._open["blockquote"], _DEEPEST_QUOTATION)
        self._lines.append((depth, " ".join(self._line.split())))
        self._line = ""
