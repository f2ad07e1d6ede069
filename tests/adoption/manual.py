"""Finds the snippets in the README and the manual."""

import re
from dataclasses import dataclass
from pathlib import Path

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@dataclass(frozen=True)
class Snippet:
    page: Path
    heading: str
    language: str
    text: str


def snippets(language: str | None = None, heading: str | None = None) -> list[Snippet]:
    found = []
    for page in PAGES:
        under = ""
        for title, kind, text in re.findall(
            r"^#+ ([^\n]*)|^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S
        ):
            under = title or under
            if text and language in (None, kind) and heading in (None, under):
                found.append(Snippet(page, under, kind, text))
    assert found, f"the manual has no {language} snippet under {heading}"
    return found
