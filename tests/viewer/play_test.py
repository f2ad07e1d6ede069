"""Flies a ship against the pilots, by its keys."""

import unittest

from viewer_case import ViewerCase

OWN = "viewer.flight.ships[0]"
NOW = f"{OWN}.poses.at(-1)"


def axis(x: int, y: int, z: int) -> str:
    """One of the ship's axes, in the world's."""
    return f"new THREE.Vector3({x}, {y}, {z}).applyQuaternion({NOW}.orientation)"


class PlayTest(ViewerCase):
    def setUp(self) -> None:
        super().setUp()
        self.arena = self.start("sortie-arena", "play", "--no-browser")
        self.arena.last_word_of_line()
        self.browser.resize(480, 420)
        self.browser.visit(self.arena.last_word_of_line())

    def fly(self, vehicle: str, ships: int) -> None:
        browser = self.browser
        browser.wait_for("!byId('menu').hidden && !byId('fly').disabled")
        browser.evaluate(f"byId('vehicle').value = '{vehicle}'; byId('sides').value = {ships}")
        browser.evaluate("window.before = viewer.flight")
        browser.click("#fly")
        browser.wait_for("viewer.flight !== before && byId('gauges').innerText")

    def hold(self, code: str, until: str) -> None:
        self.browser.key(code, "keyDown")
        self.browser.wait_for(until)
        self.browser.key(code, "keyUp")

    def test_a_ship_answers_its_keys_and_the_battle_is_debriefed(self) -> None:
        browser = self.browser
        self.fly("hover", 2)
        self.assertEqual(browser.evaluate(f"{NOW}.speed"), 0, "no pilot flies it")
        browser.evaluate(f"window.from = {NOW}.position; window.left = {axis(0, 1, 0)}")
        self.hold("KeyR", f"{NOW}.position.z > from.z + 2")
        self.hold("ArrowLeft", f"{axis(1, 0, 0)}.dot(left) > 0.3")
        self.assertLess(browser.evaluate(f"Math.abs({axis(1, 0, 0)}.z)"), 0.1)
        near = f"point(round.from).distanceTo({OWN}.positionAt(round.t)) < 8"
        self.hold("Space", f"viewer.flight.rounds.some((round) => {near})")
        browser.key("Digit2")
        browser.wait_for_text("#radio", "Blue 2 to Blue 1: acknowledged")

        browser.key("KeyP")
        browser.wait_for_text("#banner", "Paused")
        browser.visit(browser.evaluate("location.href"))
        browser.wait_for_text("#banner", "Paused")
        browser.click("#give-up")
        browser.wait_for("!byId('debrief').hidden")
        self.assertIn("Neither side has won", browser.text("#verdict"))
        browser.visit(browser.evaluate("byId('debrief').href") + "#tab=events")
        browser.wait_for_text("#log", "gets the order: cover me")
        self.assertEqual(self.arena.stop(), 0)

    def test_one_battle_follows_another_and_a_gamepad_flies_an_aircraft(self) -> None:
        browser = self.browser
        self.fly("planar", 1)
        self.hold("KeyW", f"{NOW}.speed > 5")
        browser.click("#give-up")
        self.fly("fighter", 1)
        browser.evaluate(
            "window.pad = {connected: true, axes: [0, 0, 0, 0.6], buttons: []};"
            "navigator.getGamepads = () => [null, pad]"
        )
        browser.wait_for(f"{axis(1, 0, 0)}.z > 0.3")
        browser.evaluate("pad.axes = [0, 0, 0.4, 0]")
        browser.wait_for(f"{axis(0, 1, 0)}.z > 0.4")
        self.arena.stop()
        browser.wait_for_text("#notes", "The arena has stopped")


if __name__ == "__main__":
    unittest.main()
