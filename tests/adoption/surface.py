"""What users' programs rely on. `surface.py VERSION` freezes that as a release."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from typing import Any

from support import BUILD, HEADERS, ROOT

RELEASES = ROOT / "tests/released"
PROGRAMS = ["server", "replay", "arena", "jsbsim", "load", "check"]
SHORT = ["--seconds", "1"]
REPORTS = [
    *(["arena", game, *SHORT] for game in ("duel", "battle", "race", "asteroids", "missiles")),
    ["arena", "mission", "examples/convoy_strike.json", *SHORT],
    ["jsbsim", "duel", *SHORT],
    *(["jsbsim", game] for game in ("course", "formation", "circuit")),
    ["load", "--pilots", "4", "--lockstep", *SHORT],
    ["replay", "verify", "RECORDING"],
]


def run(program: str, *words: object) -> str:
    command = [str(BUILD / f"bin/sortie-{program}"), *map(str, words)]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def descriptor_set() -> bytes:
    files = sorted(
        str(file.relative_to(ROOT / "proto")) for file in (ROOT / "proto").rglob("*.proto")
    )
    command = ["protoc", "--descriptor_set_out=/dev/stdout", *files]
    return subprocess.run(command, cwd=ROOT / "proto", check=True, stdout=subprocess.PIPE).stdout


def flags(*command: str) -> dict[str, list[str]]:
    """Of a program and of each of its subcommands."""
    text = run(*command, "--help")
    found = {" ".join(command): sorted(re.findall(r"^  (?:-\w,)?(--[\w-]+)", text, re.M))}
    for name in re.findall(r"^  (\w+) ", text.partition("Subcommands:")[2], re.M):
        found |= flags(*command, name)
    return found


def keys(report: Any, within: str = "") -> list[str]:
    # Those of "maneuvers" and "radio_calls" are what happened to be flown and said.
    if not isinstance(report, dict) or within in ("maneuvers.", "radio_calls."):
        return []
    return [
        name for key in report for name in [within + key, *keys(report[key], f"{within}{key}.")]
    ]


def command_lines() -> dict[str, list[str]]:
    """The flags of every command, and the keys of every JSON report."""
    found: dict[str, list[str]] = {}
    for program in PROGRAMS:
        found |= flags(program)
    with tempfile.TemporaryDirectory() as folder:
        run("arena", "duel", *SHORT, "--record", f"{folder}/duel.sortie")
        for words in REPORTS:
            filled = [word.replace("RECORDING", f"{folder}/duel.sortie") for word in words]
            name = " ".join(word for word in words[:2] if not word.startswith("-"))
            found[f"{name} --json"] = sorted(keys(json.loads(run(*filled, "--json"))))
    return found


def cpp_headers() -> str:
    headers = sorted((HEADERS / "sortie").glob("*.h"))
    return "".join(header.read_text() for header in headers if header.name != "sortie.h")


def csharp_members() -> str:
    sources = [ROOT / "client_sdk/csharp/Sortie.cs", ROOT / "tests/adoption/Members.cs"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mcs", f"-out:{folder}/members.exe", *sources], check=True)
        listing = subprocess.check_output(["mono", f"{folder}/members.exe"], text=True)
    return "".join(sorted(listing.splitlines(keepends=True)))


def freeze(version: str) -> None:
    folder = RELEASES / version
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "protocol.binpb").write_bytes(descriptor_set())
    (folder / "command_lines.json").write_text(json.dumps(command_lines(), indent=1) + "\n")
    shutil.copy(HEADERS / "sortie/sortie.h", folder / "sortie.h.txt")
    (folder / "cpp_headers.txt").write_text(cpp_headers())
    (folder / "csharp_members.txt").write_text(csharp_members())
    shutil.copy(ROOT / "examples/minimal_host.cc", folder / "minimal_host.cc.txt")
    shutil.copy(ROOT / "examples/minimal_host.c", folder / "minimal_host.c.txt")
    shutil.copy(ROOT / "examples/convoy_strike.json", folder)
    for sheet in (ROOT / "sheets").iterdir():
        (folder / sheet.name).write_text(run("check", sheet))
    (folder / "doctrine.txtpb").write_text('preset: "ace"')
    (folder / "doctrine.txtpb").write_text(run("check", folder / "doctrine.txtpb"))
    flight = ["--ships", "2", "--missiles", "2", "--seconds", "6", "--hz", "20"]
    run("arena", "battle", *flight, "--record", folder / "battle.sortie")


if __name__ == "__main__":
    freeze(sys.argv[1])
