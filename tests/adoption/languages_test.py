"""Hosts in C, C# and Python, against the real server."""

import json
import re
import sys
import unittest

import c_header
import csharp_file
from manual import snippets
from support import BUILD, HEADERS, LINK_C, ROOT, STRICT, Case, server

HEADER = HEADERS / "sortie/sortie.h"
LIBRARY = BUILD / "lib/libsortie.so"
SORTIE_CS = ROOT / "client_sdk/csharp/Sortie.cs"
HERE = ROOT / "tests/adoption"


class C(Case):
    def test_the_example_flies_as_c99(self) -> None:
        source = ROOT / "examples/minimal_host.c"
        self.output("cc", "-std=c99", *STRICT, f"-I{HEADERS}", source, "-o", "host", *LINK_C)
        self.assert_flies("./host")

    def test_the_library_exports_its_header_and_nothing_else(self) -> None:
        listing = self.output("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY)
        exported = {line.split("@")[0] for line in listing.split()} - {"SORTIE_1"}
        self.assertEqual(exported, set(c_header.functions(HEADER)))

    def test_the_library_can_be_loaded_closed_and_loaded_again(self) -> None:
        self.output("cc", f"-I{HEADERS}", HERE / "reload.c", "-o", "reload", "-ldl")
        with server() as (address,):
            self.assertEqual(self.output("./reload", LIBRARY, address), "flown\n" * 5)

    def test_the_sdk_includes_nothing_of_posix_without_another_way(self) -> None:
        posix = re.compile(r"#include <(unistd|pthread|dlfcn|fcntl|poll|netdb|sys/\w+)\.h>")
        for folder in ("client_sdk", "net", "proto"):
            for source in [*(ROOT / folder).rglob("*.cc"), *(ROOT / folder).rglob("*.h")]:
                if source.parent.name == "posix":
                    self.assertTrue((source.parents[1] / "windows" / source.name).exists())
                    continue
                text = re.sub(r"(?s)#ifdef (_WIN32|__linux__).*?#endif", "", source.read_text())
                self.assertNotRegex(text, posix, source)


class CSharp(Case):
    def compile(self, *sources: object) -> None:
        self.output(*csharp_file.COMPILE, SORTIE_CS, *sources)

    def test_the_example_flies_in_unitys_axes(self) -> None:
        self.compile(ROOT / "examples/MinimalHost.cs")
        self.assert_flies("mono", "host.exe", LD_LIBRARY_PATH=LIBRARY.parent)

    def test_a_fight_makes_no_garbage_and_faults_are_exceptions(self) -> None:
        self.compile(HERE / "Checks.cs")
        with server() as (address,):
            self.output(
                "mono", "host.exe", address, ROOT / "sheets", LD_LIBRARY_PATH=LIBRARY.parent
            )

    def test_it_agrees_with_the_header(self) -> None:
        csharp_file.assert_agrees(self, SORTIE_CS, HEADER)


class Python(Case):
    def example(self) -> list[str]:
        """The manual's commands, which take the server's address."""
        for folder in ("proto", "examples"):
            (self.folder / folder).symlink_to(ROOT / folder)
        (recipe,) = snippets("sh", "Python, and other languages")
        return ["sh", "-ec", recipe.text.replace("python3", sys.executable).strip() + ' "$0"']

    def test_the_example_flies_from_the_proto_files_alone(self) -> None:
        self.assert_flies(*self.example())

    def test_a_sheet_sent_as_text_is_replayed_and_debriefed(self) -> None:
        replay = BUILD / "bin/sortie-replay"
        with server("--record-dir", str(self.folder)) as (address,):
            self.output(*self.example(), address)
        (recording,) = self.folder.glob("*.sortie")
        verdict = json.loads(self.output(replay, "verify", recording, "--json"))
        self.assertTrue(verdict["whole"])
        self.assertGreater(verdict["flown_ticks"], 100)
        why = self.output(replay, "why", recording, "--ship", 1, "--at", 1)
        self.assertIn("It wants to fly at 25 m/s", why)
        self.output(replay, "acmi", recording, "--output", "out.acmi")
        self.assertIn("Name=drone", (self.folder / "out.acmi").read_text())
        self.output(replay, "html", recording, "--output", "out.html")


if __name__ == "__main__":
    unittest.main()
