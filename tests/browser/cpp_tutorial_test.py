"""Follows docs/tutorial_cpp.md from an empty folder to its debrief in Chromium."""

import os
import re
import shutil
import sys
import unittest
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / part) for part in ("adoption", "viewer")]

from browser import Browser  # noqa: E402
from manual import snippets  # noqa: E402
from support import BUILD, HEADERS, ROOT, STRICT, Case  # noqa: E402

PAGE = ROOT / "docs/tutorial_cpp.md"
EXAMPLE = ROOT / "examples/tutorial"
FILES = dict(re.findall(r"(?s)Save this as `(\S+)`.*?```cpp\n(.*?)```", PAGE.read_text()))
COMMANDS = {it.heading: it.text for it in snippets("sh") if it.page == PAGE}


class Tutorial(Case):
    def lay_out(self, prefix: Path, library_folder: str) -> None:
        for name, text in FILES.items():
            self.write(name, text)
        self.write(f"{prefix}/include/sortie/sortie.h", (HEADERS / "sortie/sortie.h").read_text())
        for folder in ("bin", library_folder):
            (prefix / folder).mkdir(exist_ok=True)
        for program in ("sortie-server", "sortie-replay"):
            (prefix / "bin" / program).symlink_to(BUILD / "bin" / program)
        for library in (BUILD / "lib").glob("libsortie.so*"):
            shutil.copy(library, prefix / library_folder)

    def follow(self, *headings: str, **variables: object) -> str:
        """A problem, such as a reversed control, would be on standard error."""
        result = self.attempt("sh", "-ec", "".join(COMMANDS[it] for it in headings), **variables)
        self.assertEqual((result.stderr, result.returncode), ("", 0))
        return result.stdout

    def test_the_page_has_the_examples_files_as_they_are(self) -> None:
        self.assertEqual(FILES, {file.name: file.read_text() for file in EXAMPLE.iterdir()})
        flags = ["-std=c++20", *STRICT, "-fsyntax-only", f"-I{HEADERS}"]
        self.output("c++", *flags, *EXAMPLE.glob("*.cc"))

    def test_from_the_zip_to_the_debrief(self) -> None:
        self.lay_out(self.folder / "sortie", "bin")
        steps = [heading for heading in COMMANDS if heading[0].isdigit()]
        said = self.follow("Linux, from the zip", *steps)
        self.assertRegex(said, r"^Arrived after \d+ s\.\n")
        self.assertRegex(said, r"(\d+ s: ship \d shot down ship \d\.\n){2,3}Team \d wins\.\n")
        self.assertIn("It has been attacking for 4.0 s", said)

        browser = Browser(1100, 680)
        self.addCleanup(browser.close)
        browser.open(self.folder / "fight.html", "t=4")
        browser.click("#ships button")
        self.assertEqual(browser.text("#panel h1"), "Blue 1")
        self.assertIn("free to engage", browser.text("#panel"))
        self.assertEqual(browser.errors(), [])

    def test_with_an_installation_the_server_is_found_on_the_path(self) -> None:
        prefix = self.folder / "prefix"
        self.lay_out(prefix, "lib")
        flags = f"Cflags: -I{prefix}/include\nLibs: -L{prefix}/lib -lsortie\n"
        self.write("sortie.pc", f"Name: sortie\nDescription: As installed\nVersion: 0\n{flags}")
        said = self.follow(
            "Linux, with Sortie installed",
            "4. A ship",
            PATH=f"{prefix}/bin:{os.environ['PATH']}",
            PKG_CONFIG_PATH=self.folder,
            LD_LIBRARY_PATH=prefix / "lib",
        )
        self.assertRegex(said, r"^Arrived after \d+ s\.\n")


if __name__ == "__main__":
    unittest.main()
