"""Uses the debrief in a headless Chromium, as a designer would."""

import ctypes
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

BUILD = Path(os.environ["SORTIE_BUILD_DIR"])


def run(program: str, *words: object) -> str:
    command = [str(BUILD / program), *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def rewrite(recording: Path, old: bytes, new: bytes) -> None:
    """Replaces bytes in a small recording's records with as many others."""
    zstd = ctypes.CDLL("libzstd.so.1")
    size = ctypes.c_size_t
    room = ctypes.create_string_buffer(10_000_000)
    data = recording.read_bytes()
    start, packed = data[:12], data[12:]
    used = zstd.ZSTD_decompress(room, size(len(room)), packed, size(len(packed)))
    plain = room.raw[:used].replace(old, new)
    used = zstd.ZSTD_compress(room, size(len(room)), plain, size(len(plain)), 1)
    recording.write_bytes(start + room.raw[:used])


class DebriefTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.browser = Browser(1100, 700)
        self.addCleanup(self.browser.close)

    def open(self, recording: Path) -> None:
        page = Path(run("bin/sortie-replay", "html", recording).strip())
        self.browser.open(page)
        self.assertEqual(self.browser.text("#notes"), "")

    def tearDown(self) -> None:
        self.assertEqual(self.browser.errors(), [])
        fetched = [url for url in self.browser.requests() if not re.match("data:|about:", url)]
        self.assertEqual(len(fetched), 1, "the page should need nothing but itself")

    def test_scrubs_selects_a_ship_and_finds_its_reasons(self) -> None:
        browser = self.browser
        recording = self.folder / "battle.sortie"
        run("bin/sortie-arena", "battle", "--ships", 3, "--seconds", 8, "--record", recording)
        self.open(recording)

        browser.click("#scrub", across=0.5)
        self.assertRegex(browser.text("#clock"), r"^(3\.9|4\.0|4\.1) / 8\.0 s")
        browser.click("#ships button:nth-child(5)")
        self.assertEqual(browser.text("#panel h1"), "Red 2")

        # The page gives the reasons that the command line gives, for the sample that it shows.
        shown_at = int(float(browser.evaluate("document.getElementById('scrub').value")) * 10) / 10
        answer = run("bin/sortie-replay", "why", recording, "--ship", 5, "--at", shown_at)
        panel = browser.text("#panel")
        self.assertIn(re.findall(r"been attacking .* (because .*)", answer)[0], panel)
        target, points = re.findall(r"target is ship \d+ \((.*?)\).*?: (\S+) points", answer)[0]
        self.assertRegex(browser.text("#panel tr.target"), rf"^{target}\s.*{points}$")
        self.assertEqual(browser.evaluate("document.querySelectorAll('#panel tr').length"), 4)

        pictures = {browser.screenshot()}
        for camera in ("orbit", "chase"):
            browser.click(f"[data-camera={camera}]")
            pictures.add(browser.screenshot())
        self.assertEqual(len(pictures), 3)
        self.assertGreater(browser.evaluate("document.querySelector('#scene').width"), 600)

        browser.click("#timeline", across=0.9, down=0.05)
        self.assertEqual(browser.text("#panel h1"), "Blue 1")
        browser.click("#play")
        browser.wait_for("document.getElementById('clock').innerText.startsWith('8.0')")

    def test_shows_stored_decisions_that_this_build_would_not_take(self) -> None:
        recording = self.folder / "duel.sortie"
        run("bin/sortie-arena", "duel", "--seconds", 4, "--record", recording)
        rewrite(recording, b"\x12\x06attack", b"\x12\x06harass")
        self.open(recording)
        self.browser.click("#scrub", across=0.8)
        panel = self.browser.text("#panel")
        self.assertRegex(panel, r"(?i)harass\s*because it is free to engage")
        self.assertIn("Its target is Red 1, because", panel)
        self.assertIn("These decisions are as recorded", panel)

    def test_draws_rocks_and_danger_arcs(self) -> None:
        recording = self.folder / "rocks.sortie"
        race = ["asteroids", "--vehicle", "planar", "--ships", 2, "--seconds", 5]
        run("bin/sortie-arena", *race, "--record", recording)
        self.open(recording)
        browser = self.browser
        self.assertEqual(browser.evaluate("document.querySelectorAll('#ships button').length"), 2)
        browser.click("#scrub", across=0.8)
        browser.click("[data-camera=orbit]")
        with_arcs = browser.screenshot()
        browser.evaluate("showArcs = () => {}")
        browser.click("[data-camera=orbit]")
        self.assertNotEqual(browser.screenshot(), with_arcs)

    def test_draws_airfields(self) -> None:
        recording = self.folder / "mission.sortie"
        mission = Path(__file__).resolve().parents[2] / "examples/convoy_strike.json"
        run("bin/sortie-arena", "mission", mission, "--seconds", 3, "--record", recording)
        self.open(recording)
        browser = self.browser
        buttons = "[...document.querySelectorAll('#ships button')]"
        browser.evaluate(f"{buttons}.find((one) => one.textContent.includes('Hawk 1')).click()")
        browser.click("[data-camera=chase]")
        self.assertIn("to runway", browser.text("#panel"))
        with_paving = browser.screenshot()
        browser.evaluate("latest = ((f) => (l, t) => l[0]?.strips ? null : f(l, t))(latest)")
        browser.click("[data-camera=chase]")
        self.assertNotEqual(browser.screenshot(), with_paving)

    def test_names_from_the_host_stay_text(self) -> None:
        name = "</script><img src=x onerror='window.ran=1'><b>&amp;"
        run("tests/named_host", self.folder, name)
        self.open(next(self.folder.glob("*.sortie")))
        self.browser.click("#ships button:nth-child(2)")
        self.assertEqual(self.browser.text("#panel h1"), name)
        self.assertIn(name, self.browser.text("#panel tr.target"))
        self.assertEqual(self.browser.evaluate("document.images.length + (window.ran || 0)"), 0)


if __name__ == "__main__":
    unittest.main()
