"""Watches a server's worlds as they fly."""

import unittest

from viewer_case import Program, ViewerCase


class LiveTest(ViewerCase):
    def serve(self, *flags: object) -> None:
        ports = ["--listen", "127.0.0.1:0", "--inspect", "127.0.0.1:0"]
        self.server = self.start("sortie-server", "--log-level", "error", *ports, *flags)
        self.address = self.server.last_word_of_line()
        self.browser.visit(self.server.last_word_of_line())

    def host(self, pilots: int, *flags: object) -> Program:
        world = ["--pilots", pilots, "--hz", 20, "--seconds", 120, "--server", self.address]
        return self.start("sortie-load", *world, *flags)

    def test_a_world_is_watched_scrubbed_and_seen_to_end(self) -> None:
        browser = self.browser
        self.serve()
        browser.wait_for_text("#notes", "No world is flying")
        host = self.host(6)
        browser.wait_for_text("#panel", "because")
        browser.wait_for("viewer.state.t > viewer.flight.start + 3")
        self.assertIn("6 pilots", browser.text("#worlds"))

        browser.click("#scrub", across=0.4)
        browser.click("#ships button:nth-child(4)")
        self.assertIn("Its target is", browser.text("#panel"), "any ship's past is kept")
        paused = browser.text("#clock").split("/")[0], browser.text("#panel")
        end = browser.evaluate("viewer.flight.end")
        browser.wait_for(f"viewer.flight.end > {end} + 1")
        self.assertEqual((browser.text("#clock").split("/")[0], browser.text("#panel")), paused)
        browser.click("#live")
        browser.wait_for(f"viewer.state.t > {end}")

        host.stop()
        browser.wait_for_text("#notes", "This world has ended")
        self.assertGreater(len(browser.text("#panel")), 0, "what was seen stays")
        self.server.stop()
        browser.wait_for_text("#notes", "The connection to the server is lost")

    def test_a_large_world_explains_the_ship_that_is_picked(self) -> None:
        browser = self.browser
        self.serve()
        self.host(2)
        browser.wait_for_text("#worlds", "2 pilots")
        self.host(150)
        browser.wait_for_text("#worlds", "150 pilots")
        browser.evaluate("byId('worlds').value = 2; byId('worlds').onchange()")
        browser.wait_for_text("#more", "The first 100 of")
        browser.click("#ships button:nth-child(3)")
        browser.wait_for_text("#panel", "wants")
        explained = "viewer.flight.ships.filter(({whys}) => whys.length).length"
        self.assertLessEqual(browser.evaluate(explained), 2)
        browser.click("#ships button:nth-child(90)")
        browser.evaluate("location.hash = 'world=1&camera=chase'")
        browser.wait_for("viewer.flight.ships.length < 9 && location.hash.includes('ship=')")
        self.assertIn("camera=chase", browser.evaluate("location.hash"))
        self.assertEqual(browser.text("#notes"), "", "nothing is carried over from the last")
        browser.evaluate("location.hash = 'world=9'")
        browser.wait_for_text("#notes", "This server has no world 9")

    def test_a_token_is_asked_for(self) -> None:
        browser = self.browser
        (self.folder / "tokens").write_text("a-token-for-the-viewer/+?\n")
        self.serve("--inspect-token-file", self.folder / "tokens")
        browser.wait_for_text("#notes", "only for one of its tokens")
        browser.type("#token", "a-token-for-the-viewer")
        browser.click("#token-form button")
        browser.wait_for_text("#notes", "That token is wrong")
        browser.evaluate("byId('token').value += '/+?'")
        browser.click("#token-form button")
        browser.wait_for_text("#notes", "No world is flying")


if __name__ == "__main__":
    unittest.main()
