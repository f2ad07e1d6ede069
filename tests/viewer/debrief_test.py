"""Uses the debrief in a headless Chromium, as a designer would."""

import ctypes
import re
import unittest
from pathlib import Path

from browser import Browser
from viewer_case import ViewerCase, run

# Whether the middle of the selected ship is drawn in its own colour, and not as a ghost.
SHIP_IS_SEEN = """(() => {
  viewer.show();
  const {camera, renderer} = viewer.view;
  const gl = renderer.getContext(), pixel = new Uint8Array(4);
  const {x, y} = viewer.state.selected.positionAt(viewer.state.t).project(camera);
  gl.readPixels(gl.drawingBufferWidth * (x + 1) / 2, gl.drawingBufferHeight * (y + 1) / 2, 1, 1,
                gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return Math.max(pixel[0], pixel[1], pixel[2]) > 150;
})()"""

# The pairs of these that overlap, and any that reaches past the window's side.
OVERLAPS = """((selector) => {
  const shown = [...document.querySelectorAll(selector)].filter((node) => node.offsetWidth);
  const faults = [];
  shown.forEach((node, i) => {
    const a = node.getBoundingClientRect();
    if (a.right > innerWidth && !node.matches('span')) faults.push(node.id);
    for (const other of shown.slice(i + 1)) {
      const b = other.getBoundingClientRect();
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
        faults.push(`${node.id || node.innerText} and ${other.id || other.innerText}`);
    }
  });
  return faults;
})"""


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


class DebriefTest(ViewerCase):
    def open(self, recording: Path, link: str = "") -> None:
        self.page = Path(run("bin/sortie-replay", "html", recording).strip())
        self.browser.open(self.page, link)
        self.assertEqual(self.browser.text("#notes"), "")

    def open_battle(self, link: str = "") -> None:
        recording = self.folder / "battle.sortie"
        run("bin/sortie-arena", "battle", "--ships", 4, "--seconds", 20, "--record", recording)
        self.open(recording, link)

    def tearDown(self) -> None:
        super().tearDown()
        fetched = [url for url in self.browser.requests() if not re.match("data:|about:", url)]
        self.assertEqual(set(fetched), {self.page.as_uri()}, "it should need nothing but itself")

    def test_steps_land_where_a_link_does(self) -> None:
        browser = self.browser
        self.open_battle("t=0.8")
        linked = browser.text("#clock"), browser.text("#panel")
        browser.open(self.page)
        for _ in range(8):
            browser.key("ArrowRight")
        self.assertEqual((browser.text("#clock"), browser.text("#panel")), linked)
        browser.key("ArrowLeft")
        self.assertNotEqual(browser.text("#panel"), linked[1])

    def test_the_address_follows_the_view_and_a_typed_one_is_obeyed(self) -> None:
        browser = self.browser
        self.open_battle()
        browser.click("#scrub", across=0.23)
        browser.click("#ships button:nth-child(6)")
        browser.click("[data-camera=chase]")
        browser.wait_for("location.hash.includes('chase')")
        link = browser.evaluate("location.hash")
        parts = ("#clock", "#panel", "#cameras [aria-pressed=true]")
        seen = [browser.text(part) for part in parts]
        browser.open(self.page, link[1:])
        self.assertEqual([browser.text(part) for part in parts], seen)

        # The page's own rewriting may fall due before it hears of the typed address.
        browser.evaluate("location.hash = 't=2&ship=3'; viewer.link.write()")
        browser.wait_for_text("#panel h1", "Blue 3")
        self.assertRegex(browser.text("#clock"), r"^2\.00 ")
        browser.evaluate("location.hash = 't=soon&ship=77'")
        browser.wait_for_text("#notes", "There is no ship “77”")
        self.assertIn("There is no time “soon”", browser.text("#notes"))
        browser.wait_for_text("#panel", "Pick a ship")
        browser.click("#scrub")
        browser.wait_for("!location.hash.includes('soon') && !byId('notes').innerText")

    def test_no_wall_hides_the_chased_ship_and_the_scores_keep_their_order(self) -> None:
        browser = self.browser
        self.open_battle("camera=chase")
        browser.resize(1000, 420)
        # The pilot's arrows would cover the ship.
        browser.evaluate("Ribbons.prototype.line = () => {}")
        seen, orders = [], set()
        for moment in range(48):
            ship, t = moment % 8, moment / 2.5
            browser.evaluate(f"viewer.set({{selected: viewer.flight.ships[{ship}], t: {t}}})")
            if browser.evaluate(f"viewer.state.selected.isThere({t})"):
                seen.append(browser.evaluate(SHIP_IS_SEEN))
                terms = "[...document.querySelectorAll('.scores td:first-child')]"
                orders.add(browser.evaluate(f"{terms}.map((cell) => cell.innerText).join()"))
        self.assertGreater(len(seen), 30)
        self.assertTrue(all(seen), seen)
        self.assertEqual(len(orders - {""}), 1)
        unnamed = "(why) => !why.leader && /leader/.test(why.targetReason)"
        whys = "viewer.flight.ships.flatMap(({whys}) => whys)"
        self.assertEqual(browser.evaluate(f"{whys}.filter({unnamed}).length"), 0)

    def test_nothing_overlaps_at_any_size(self) -> None:
        browser = self.browser
        self.open_battle("t=9")
        parts = "#view, #bar > *, #transport > *, #tracks, #keys, #tabs, #panel"
        for size in ((1440, 860), (1000, 600), (840, 900), (420, 800)):
            browser.resize(*size)
            browser.wait_for_frame()
            browser.evaluate("viewer.show()")
            for selector in (parts, "#labels span"):
                self.assertEqual(browser.evaluate(f"{OVERLAPS}('{selector}')"), [], size)
            self.assertGreater(browser.evaluate("byId('view').clientHeight"), 0.4 * size[1])
            cut_off = "byId('panel').scrollWidth - byId('panel').clientWidth"
            self.assertEqual(browser.evaluate(cut_off), 0)

    def test_a_browser_without_webgl_says_so_and_shows_the_rest(self) -> None:
        self.browser = Browser(1100, 700, "--disable-webgl", "--disable-webgl2")
        self.addCleanup(self.browser.close)
        self.open_battle("t=3")
        self.assertIn("no WebGL", self.browser.text("#view"))
        self.assertIn("because", self.browser.text("#panel"))
        self.browser.events = [event for event in self.browser.events if "THREE." not in str(event)]

    def test_scrubs_selects_a_ship_and_finds_its_reasons(self) -> None:
        browser = self.browser
        recording = self.folder / "battle.sortie"
        run("bin/sortie-arena", "battle", "--ships", 3, "--seconds", 8, "--record", recording)
        self.open(recording)

        browser.click("#scrub", across=0.5)
        self.assertRegex(browser.text("#clock"), r"^(3\.9|4\.0|4\.1)\d / 8\.0 s")
        browser.click("#ships button:nth-child(5)")
        self.assertEqual(browser.text("#panel h1"), "Red 2")

        # The page gives the reasons that the command line gives, for the sample that it shows.
        shown_at = int(float(browser.evaluate("document.getElementById('scrub').value")) * 10) / 10
        answer = run("bin/sortie-replay", "why", recording, "--ship", 5, "--at", shown_at)
        panel = browser.text("#panel")
        reason = re.findall(r"been attacking .* (because .*)", answer)[0]
        self.assertIn(re.sub(r"ship \d+ \((.*?)\)", r"\1", reason), panel)
        target, points = re.findall(r"target is ship \d+ \((.*?)\).*?: (\S+) points", answer)[0]
        self.assertEqual(browser.text(".scores th:nth-child(2)"), target)
        self.assertEqual(browser.text(".scores td:nth-child(2)"), points)
        self.assertNotIn("its squad's leader", panel + answer)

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
        browser.evaluate("viewer.flight.sites.clear()")
        browser.click("[data-camera=chase]")
        self.assertNotEqual(browser.screenshot(), with_paving)

    def test_names_from_the_host_stay_text(self) -> None:
        name = "</script><img src=x onerror='window.ran=1'><b>&amp;"
        run("tests/named_host", self.folder, name)
        self.open(next(self.folder.glob("*.sortie")), "t=1")
        self.assertEqual(self.browser.text("#panel h1"), name)
        self.assertIn(name, self.browser.text(".scores"))
        self.browser.click("[data-tab=events]")
        self.assertIn(name, self.browser.text("#log"))
        self.assertEqual(self.browser.evaluate("document.images.length + (window.ran || 0)"), 0)


if __name__ == "__main__":
    unittest.main()
