"""Every snippet of the manual is compiled or run here, or by the test that is named for it."""

import re
import shlex
import struct
import subprocess
import unittest
import zlib

import manual
from manual import PAGES, Snippet
from support import BUILD, HEADERS, ROOT, STRICT, Case, server

STAND_INS = ROOT / "tests/adoption/stand_ins"
# What the C++ fragments take as given.
PREAMBLE = """
#include <sortie/world.h>
extern sortie::World world;
extern sortie::SquadId flight;
extern sortie::ShipId bridge;
extern sortie::Vec3 waypoint;
extern std::string token, text_of_ca_file;
float GroundHeight(double, double);
void PlayLine(sortie::ShipId, const std::string&);
"""
# install_test.py and languages_test.py run these, and deploy/check.sh stands in for the last.
RUN_ELSEWHERE = ("From an installation", "From source", "Python, and other languages")
DEPLOYMENT = "deploy.md"
WITH_OWN_TESTS = ("tutorial_cpp.md", "unity.md", "godot.md", "tutorial_godot.md")


def snippets(language: str | None = None) -> list[Snippet]:
    return [it for it in manual.snippets(language) if it.page.name not in WITH_OWN_TESTS]


def grey_png(side: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", side, side, 16, 0, 0, 0, 0)
    rows = zlib.compress((b"\0" + b"\0\x40" * side) * side)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


def shell_lines() -> list[list[str]]:
    found = [
        s for s in snippets("sh") if s.heading not in RUN_ELSEWHERE and s.page.name != DEPLOYMENT
    ]
    lines = [line for snippet in found for line in snippet.text.replace("\\\n", "").splitlines()]
    return [shlex.split(line, comments=True) for line in lines]


def with_flag(words: list[str], flag: str, value: str, add: bool = False) -> list[str]:
    if flag not in words:
        return [*words, flag, value] if add else words
    return [value if before == flag else word for before, word in zip(["", *words], words)]


class Manual(Case):
    def test_no_kind_of_snippet_goes_untested(self) -> None:
        tested = {"c", "cmake", "cpp", "csharp", "json", "sh", "textproto"}
        self.assertEqual({snippet.language for snippet in snippets()} - {"mermaid", "text"}, tested)
        self.assertEqual(
            {snippet.heading for snippet in snippets("cmake")} - set(RUN_ELSEWHERE), set()
        )

    def test_links_lead_somewhere(self) -> None:
        link = r"(?<![&\[])\]\((?!http)([^)#]*)#?([^)]*)\)"  # And not a C++ lambda.
        for page in PAGES:
            for file, anchor in re.findall(link, page.read_text()):
                target = page.parent / file if file else page
                self.assertTrue(target.exists(), f"{page.name}: {file}")
                if anchor:
                    titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                    anchors = [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
                    self.assertIn(anchor, anchors, f"{page.name}: {file}")

    def test_data_sheets_are_sound(self) -> None:
        for snippet in snippets("textproto"):
            self.output(BUILD / "bin/sortie-check", self.write(snippet.page.name, snippet.text))

    def test_mission_files_fly(self) -> None:
        for snippet in snippets("json"):
            mission = self.write("mission.json", snippet.text)
            self.output(BUILD / "bin/sortie-arena", "mission", mission, "--seconds", "5")

    def test_c_and_cpp_compile(self) -> None:
        flags = [*STRICT, "-fsyntax-only", f"-I{HEADERS}", f"-I{STAND_INS}"]
        whole = [snippet.text for snippet in snippets("cpp") if "#include" in snippet.text]
        parts = "".join(f"{{\n{s.text}}}\n" for s in snippets("cpp") if s.text not in whole)
        for text in [*whole, f"{PREAMBLE}void Fragments() {{\n{parts}}}\n"]:
            self.output("c++", "-std=c++20", *flags, self.write("snippet.cc", text))
        for snippet in snippets("c"):
            includes = "#include <sortie/sortie.h>\n#include <stdio.h>\n"
            text = f"{includes}void Fragment(SortieWorld* world) {{\n{snippet.text}}}\n"
            self.output("cc", "-std=c99", *flags, self.write("snippet.c", text))

    def test_csharp_compiles(self) -> None:
        recipes = [self.write(f"{s.heading}.cs", s.text) for s in snippets("csharp")]
        library = ROOT / "client_sdk/csharp/Sortie.cs"
        self.output(
            "mcs", "-target:library", "-out:game.dll", library, *STAND_INS.glob("*.cs"), *recipes
        )

    def test_commands_run(self) -> None:
        for name in ("examples", "sheets"):
            (self.folder / name).symlink_to(ROOT / name)
        corners = "v -200 -200 0\nv 200 -200 0\nv 200 200 0\nv -200 200 0\n"
        self.write("town.obj", corners + "f 1 2 3\nf 1 3 4\n")
        (self.folder / "mountains.png").write_bytes(grey_png(400))
        for name in ("token", "tokens"):
            self.write(name, "0123456789abcdef\n")
        self.output(
            *"openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost".split(),
            *"-keyout server.key -out server.crt".split(),
        )
        for words in shell_lines():
            with self.subTest(" ".join(words)):
                self.run_briefly(words)

    def run_briefly(self, words: list[str]) -> None:
        """As it is written, but on loopback, and small enough for a test."""
        if words[0] == "./dev":
            self.assertIn(f"\n  {words[1]} ", self.output(ROOT / "dev", "help"))
            return
        words[0] = str(BUILD / "bin" / words[0])
        if words[0].endswith("check"):
            self.output("sh", "-c", " ".join(words))
        elif words[0].endswith("server"):
            words = with_flag(
                with_flag(words, "--listen", "127.0.0.1:0", True), "--metrics-listen", "127.0.0.1:0"
            )
            with subprocess.Popen(
                words, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            ) as process:
                assert process.stdout
                first = process.stdout.readline()
                process.kill()
            self.assertIn(b"listening on", first)
        elif words[0].endswith("flightgear"):
            self.assertIn("--multiplay=in", self.output(*words, "--data", "data", "flags"))
        elif "--root" in words or "--find-capacity" in words or "ferry" in words:
            # These need JSBSim's own aircraft, a quiet machine or minutes, so only their flags are
            # read.
            known = self.output(*[word for word in words[:2] if not word.startswith("-")], "--help")
            for flag in (word for word in words if word.startswith("--")):
                self.assertIn(flag, known)
        elif words[0].endswith("load"):
            words = with_flag(with_flag(words, "--pilots", "60"), "--seconds", "1", True)
            with server("--metrics-listen", "127.0.0.1:0") as (address, metrics):
                words = with_flag(with_flag(words, "--server", address), "--metrics", metrics)
                self.output(*words, "--warm-up-s", "0")
        else:
            timed = "--seconds" in self.output(*words[:2], "--help")
            self.output(*with_flag(with_flag(words, "--runs", "1"), "--seconds", "2", timed))


if __name__ == "__main__":
    unittest.main()
