"""Names and comments, as the languages spell them."""

import re
import textwrap

WIDTH = 100


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def snake(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def indented(lines: list[str]) -> list[str]:
    return [line and "  " + line for line in lines]


def wrapped(text: str, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def comment(text: str, depth: int = 0) -> list[str]:
    """A `//` comment that will be indented `depth` levels. The text has a paragraph a line."""
    margin = "  " * depth
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines += ["//"] * bool(lines)
        filled = wrapped(paragraph, margin + "// ", margin + "// ")
        lines += [line.removeprefix(margin) for line in filled]
    return lines


def spaced(blocks: list[list[str]]) -> list[str]:
    """The blocks' lines, with an empty one between each two."""
    return [line for block in blocks if block for line in ["", *block]][1:]
