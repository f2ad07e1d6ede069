"""Holds a Sortie.cs to its sortie.h."""

import re
from pathlib import Path

import c_header
from support import ROOT, Case

COMPILE = ["mcs", "-warnaserror", "-langversion:7", "-out:host.exe"]


def plain(name: str) -> str:
    return name.replace("_", "").lower().removeprefix("sortie")


def assert_agrees(case: Case, sortie_cs: Path, header: Path) -> None:
    case.output(*COMPILE, sortie_cs, ROOT / "tests/adoption/Checks.cs")
    structs, enums = {}, {}
    for line in case.output("mono", "host.exe").splitlines():
        kind, owner, member, value = line.split()
        if kind == "struct":
            structs[plain(owner), plain(member).replace("fieldname", "field")] = int(value)
        else:
            prefix = re.sub("Kind$|Code$|^Status$", "", owner)
            enums[plain(prefix + member)] = int(value)
    layouts = c_header.layouts(case, header)
    case.assertEqual(structs, {(plain(s), plain(m)): at for (s, m), at in layouts.items()})
    case.assertEqual(enums, {plain(k): v for k, v in c_header.constants(header).items()})
    called = set(re.findall(r"Native\.(sortie_\w+)", sortie_cs.read_text()))
    case.assertEqual(called, set(c_header.functions(header)))
