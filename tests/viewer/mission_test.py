"""Debriefs the example mission."""

import json
import math
import re
import unittest
from pathlib import Path

from viewer_case import ViewerCase, run

MISSION = Path(__file__).resolve().parents[2] / "examples/convoy_strike.json"


class MissionTest(ViewerCase):
    def test_the_debrief_and_the_export_have_all_that_happened(self) -> None:
        browser = self.browser
        recording = self.folder / "mission.sortie"
        # In some flights the attackers are shot down before they strike.
        for seed in range(1, 9):
            flags = ["--seed", str(seed), "--record", recording, "--json"]
            figures = json.loads(run("bin/sortie-arena", "mission", MISSION, *flags))
            if figures["ground_targets_destroyed"] > 5 and figures["bombs"] > 1:
                break
        page = Path(run("bin/sortie-replay", "html", recording).strip())
        self.assertLess(page.stat().st_size, 10_000_000)
        browser.resize(1000, 420)
        browser.open(page, "tab=events")
        events = browser.evaluate("viewer.flight.events")
        kinds = {event["kind"] for event in events}
        self.assertLessEqual({"radio", "order", "outcome", "launch", "impact", "kill"}, kinds)
        self.assertIn("Home to Hawk 1: cleared to taxi", browser.text("#log"))

        # Each release can be found and jumped to, however brief it was.
        browser.type("#search", "releases BOMB")
        bombs = browser.evaluate("byId('log').children.length")
        self.assertGreater(bombs, 0)
        for row in range(1, bombs + 1):
            browser.click("[data-tab=events]")
            browser.click(f"#log button:nth-child({row})")
            told = browser.text("#log [aria-pressed=true] span")
            browser.click("[data-tab=pilot]")
            self.assertEqual(told, f"{browser.text('#panel h1')} releases a bomb")
            self.assertRegex(browser.text("#panel"), r"bombs.*: firing")
        panel = browser.text("#panel")
        self.assertRegex(panel, r"(?s)airspeed \d+ m/s · height \d+ m .* g.*GEAR")
        self.assertNotRegex(panel, "strafe\n|BOOST")

        # A store is shown to fall where the host says that it did its damage.
        near = """viewer.flight.ships.filter(({gone, isAircraft}) => gone && !isAircraft).flatMap(
            (ship) => viewer.flight.stores
                .filter((it) => Math.abs(it.released + it.flight - ship.gone.t) < 0.1)
                .map((it) => point(it.path.at(-1)).distanceTo(ship.positionAt(ship.gone.t))))"""
        misses_m = browser.evaluate(near)
        self.assertGreater(len(misses_m), 1)
        self.assertLess(max(misses_m), 40)

        for event in events:
            if event["kind"] == "bail_out":
                browser.evaluate(
                    f"viewer.set({{selected: viewer.flight.things.get({event['ship']})}});"
                    f"viewer.seek({event['t']}); viewer.show()"
                )
                self.assertRegex(browser.text("#panel"), "bails out.* by ")
                self.assertNotIn("wants", browser.text("#panel"))

        browser.click("#show-plots")
        self.assertRegex(browser.text("#readings"), r"(?s)speed.*height.*pitch")
        whole_s = browser.evaluate("viewer.axis.to - viewer.axis.from")
        browser.click("#zoom-in")
        self.assertTrue(math.isclose(browser.evaluate("viewer.axis.spanS"), whole_s / 2))

        export = run("bin/sortie-replay", "acmi", recording, "-o", "-")
        self.assertEqual(export.count("Type=Weapon+Bomb"), bombs)
        rockets = json.dumps(events).count("fires a rocket")
        self.assertEqual(export.count("Type=Weapon+Rocket"), rockets)
        self.assertRegex(export, r"Type=Ground\+Vehicle,.*Pilot=Column 1,")
        self.assertRegex(export, r"Type=Ground\+AntiAircraft,.*Pilot=Flak,")
        self.assertEqual(set(re.findall(r"Color=(\w+)", export)), {"Blue", "Red"})


if __name__ == "__main__":
    unittest.main()
