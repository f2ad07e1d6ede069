"""Names, comments and layout, as GDScript's style guide has them."""

import re
import textwrap

from protocol import Field, Protocol
from text import WIDTH, snake

TAB_WIDTH = 4
NOTICE = "# Generated from proto/ by ./dev generate. Do not edit."
RENAMED = {
    "SetAir": "Air",
    "Ended.Code": "EndCode",
    "SetRelation.Relation": "Relation",
    "SetVisibility.Visibility": "Visibility",
}


def type_name(name: str) -> str:
    """Nested types are brought to the top, so Problem.Code is ProblemCode."""
    return RENAMED.get(name, name.replace(".", ""))


def indented(lines: list[str]) -> list[str]:
    return [line and "\t" + line for line in lines]


def doc(text: str, depth: int = 0, label: str = "") -> list[str]:
    """A comment for the editor's help, to be indented `depth` levels."""
    escaped = re.sub(r"`([^`]*)`", r"[code]\1[/code]", text.replace("[", "[lb]"))
    width = WIDTH - TAB_WIDTH * depth - len("## ")
    wrapped = textwrap.wrap(label + escaped.replace("\n", " "), width, break_on_hyphens=False)
    return ["## " + line for line in wrapped]


def call(head: str, arguments: list[str], tail: str = "", depth: int = 0) -> list[str]:
    """On one line if that fits, and otherwise with an argument a line."""
    line = f"{head}({', '.join(arguments)}){tail}"
    if len(line) + TAB_WIDTH * depth <= WIDTH:
        return [line]
    return [head + "(", *(f"\t{it}," for it in arguments), ")" + tail]


def joined(blocks: list[list[str]], gap: int) -> list[str]:
    return [line for block in blocks if block for line in [*[""] * gap, *block]][gap:]


def script(head: list[str], members: list[list[str]], functions: list[list[str]]) -> str:
    return "\n".join(joined([joined([[NOTICE, *head], *members], 1), *functions], 2)) + "\n"


def value_names(protocol: Protocol, name: str) -> list[str]:
    prefix = snake(name.split(".")[-1]).upper() + "_"
    return [value.name.removeprefix(prefix) for value in protocol.enums[name]]


def enum(protocol: Protocol, name: str) -> list[str]:
    body = [
        line
        for short, value in zip(value_names(protocol, name), protocol.enums[name])
        for line in [*doc(value.comment, 1), f"{short} = {value.number},"]
    ]
    return [f"enum {type_name(name)} {{", *indented(body), "}"]


def reachable(protocol: Protocol, *roots: str, without: tuple[str, ...] = ()) -> list[str]:
    """The messages that the roots hold, themselves included, in the protocol's order."""
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in protocol.messages and name not in found and name not in without:
            found.add(name)
            waiting += [field.type for field in protocol.messages[name].fields]
    return [name for name in protocol.messages if name in found]


def has_presence(field: Field) -> bool:
    return field.is_optional or bool(field.oneof)
