"""Reads the declarations of a sortie.h."""

import re
from pathlib import Path

from support import Case


def code(header: Path) -> str:
    return re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)


def functions(header: Path) -> dict[str, str]:
    """Each one's name and whole declaration."""
    found = re.findall(r"^SORTIE_API ([\w *]+? (sortie_\w+)\(.*?\));", code(header), re.M | re.S)
    return {name: " ".join(declaration.split()) for declaration, name in found}


def constants(header: Path) -> dict[str, int]:
    return {name: int(value) for name, value in re.findall(r"(SORTIE_\w+) = (\d+)", code(header))}


def layouts(case: Case, header: Path) -> dict[tuple[str, str], int]:
    """The offset of each struct's members, and its size as "sizeof", as a compiler has them."""
    lines = []
    for name, body in re.findall(r"typedef struct (Sortie\w+) \{(.*?)\}", code(header), re.S):
        lines.append(f'printf("{name} sizeof %zu\\n", sizeof({name}));')
        for member in re.findall(r"(\w+)[,;]", body):
            lines.append(f'printf("{name} {member} %zu\\n", offsetof({name}, {member}));')
    body = "\n".join(lines)
    case.write("layout.c", f'#include <stdio.h>\n#include "{header}"\nint main() {{\n{body}\n}}')
    case.output("cc", "layout.c", "-o", "layout")
    rows = (line.split() for line in case.output("./layout").splitlines())
    return {(name, member): int(offset) for name, member, offset in rows}


def assert_has_only_grown(case: Case, old: Path, new: Path) -> None:
    case.assertLessEqual(functions(old).items(), functions(new).items())
    case.assertLessEqual(constants(old).items(), constants(new).items())
    before, now = layouts(case, old), layouts(case, new)
    for (struct, member), at in before.items():
        if member != "sizeof" or (struct, "size") not in before:
            case.assertEqual(now[struct, member], at, f"{struct}.{member}")
    for (struct, member), at in now.items():
        if (struct, member) not in before:
            # An old caller leaves anything in its padding.
            case.assertGreaterEqual(at, before.get((struct, "sizeof"), 0), member)
