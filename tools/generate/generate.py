"""Rewrites the SDKs' generated parts from proto/.

A part lies between the comments `BEGIN GENERATED: WORDS` and `END GENERATED`. The first word names
a function of that file's language, and the others are its arguments. The Godot add-on's
folder `generated` is written whole.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import c
import c_converters
import cpp
import cpp_converters
import csharp
import csharp_imports
import gdscript_controls
import gdscript_messages
import gdscript_orders
import gdscript_sheets
from errors import Unsupported
from layouts import Layouts
from model import Sdk
from protocol import Protocol

ROOT = Path(__file__).resolve().parents[2]
LOCK = ROOT / "tools/generate/layouts.lock"
C_HEADER = ROOT / "client_sdk/include/sortie/sortie.h"
GODOT = ROOT / "client_sdk/godot/addons/sortie/generated"
PART = re.compile(r"(BEGIN GENERATED: ([\w. ]*\w).*\n)(?s:.*?)(^.*END GENERATED)", re.M)

Writer = Callable[..., list[str]]


def by_name(*writers: Writer) -> dict[str, Writer]:
    return {writer.__name__: writer for writer in writers}


def imports(_: Sdk) -> list[str]:
    return csharp_imports.imports(C_HEADER.read_text(encoding="utf-8"))


def writers_for(path: Path) -> dict[str, Writer]:
    if path == C_HEADER:
        return by_name(c.enums, c.structs, c.orders)
    return {
        "sortie": by_name(
            cpp.enums,
            cpp.structs,
            cpp.members,
            cpp.orders,
            cpp.order_types,
            cpp.order_settings,
            cpp.reflection,
        ),
        "src": by_name(cpp_converters.writers, cpp_converters.readers),
        "c": by_name(
            c_converters.inputs,
            c_converters.outputs,
            c_converters.order_input,
            c_converters.control_pairs,
        ),
        "csharp": by_name(
            csharp.enums,
            csharp.order_enums,
            csharp.classes,
            csharp.order,
            csharp.struct,
            csharp.native_structs,
            imports,
        ),
    }[path.parent.name]


def filled(sdk: Sdk, path: Path) -> str:
    def fill(part: re.Match[str]) -> str:
        name, *arguments = part[2].split()
        lines = writers_for(path)[name](sdk, *arguments)
        return part[1] + "".join(line + "\n" for line in lines) + part[3]

    return PART.sub(fill, path.read_text(encoding="utf-8"))


def stale_scripts(protocol: Protocol) -> dict[Path, str]:
    """A script that should not be there has no text."""
    texts = dict.fromkeys(GODOT.rglob("*.gd"), "")
    for module in (gdscript_controls, gdscript_messages, gdscript_orders, gdscript_sheets):
        texts |= {GODOT / name: text for name, text in module.scripts(protocol).items()}
    return {
        path: text
        for path, text in sorted(texts.items())
        if not path.exists() or text != path.read_text(encoding="utf-8")
    }


def stale_files() -> dict[Path, str]:
    """Each with the text that it should have. White space is clang-format's affair."""
    protocol = Protocol(ROOT / "proto")
    sdk = Sdk(protocol, Layouts(LOCK.read_text(encoding="utf-8")))
    sources = (it for it in (ROOT / "client_sdk").rglob("*") if it.suffix in (".h", ".cc", ".cs"))
    texts = {path: filled(sdk, path) for path in sorted(sources)}
    texts[LOCK] = sdk.layouts.text
    return {
        path: text
        for path, text in texts.items()
        if "".join(text.split()) != "".join(path.read_text(encoding="utf-8").split())
    } | stale_scripts(protocol)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    only_checks = parser.parse_args().check
    try:
        stale = stale_files()
    except (Unsupported, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot generate the SDKs: {error}")
    names = [str(path.relative_to(ROOT)) for path in stale]
    if only_checks and stale:
        sys.exit(f"{', '.join(names)}: out of step with proto/; run ./dev generate")
    for name, (path, text) in zip(names, stale.items()):
        if text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        else:
            path.unlink()
        print(name)


if __name__ == "__main__":
    main()
