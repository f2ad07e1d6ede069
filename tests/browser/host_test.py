"""Flies examples/browser_host.html in a headless Chromium, against the real server."""

import contextlib
import functools
import http.server
import json
import sys
import threading
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path += [str(Path(__file__).parents[1] / part) for part in ("adoption", "viewer")]

from browser import Browser  # noqa: E402
from support import ROOT, Case, server  # noqa: E402

# Its base64 has a plus, a slash and padding, none of which a protocol's name may have.
TOKEN = "0123456789ab~~~???c"
# Takes the place of the page's timer, so that each step has the reply to the last one however busy
# the machine is. Returns how near any ship came to a rock.
FLY_UNTIL = """(async (isDone) => {
  clearInterval(timer);
  let gap = Infinity;
  for (const end = tick + 3000; !isDone() && tick < end;) {
    step(link);
    while (Number(link.reply?.tick) !== tick)
      await new Promise((wake) => link.socket.addEventListener('message', wake, {once: true}));
    for (const ship of ships) {
      for (const {x, y, radius} of ROCKS)
        gap = Math.min(gap, Math.hypot(ship.x - x, ship.y - y) - radius - RADIUS_M);
    }
  }
  draw();
  return isDone() ? gap : null;
})"""


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *words: Any, **more: Any) -> None:
        pass


@contextlib.contextmanager
def web_site() -> Iterator[str]:
    files = functools.partial(Files, directory=str(ROOT / "examples"))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


class BrowserHost(Case):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser(960, 800)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        super().setUp()
        self.origin = self.enterContext(web_site())
        self.open(self.origin)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.errors(), [])

    def open(self, origin: str) -> None:
        self.browser.call("Page.navigate", url=f"{origin}/browser_host.html")
        self.browser.wait_for(f"origin === '{origin}' && document.readyState === 'complete'")

    def server(self, address: str = "127.0.0.1:0") -> contextlib.AbstractContextManager[list[str]]:
        flags = ["--ws-listen", address, "--ws-allow-origin", self.origin]
        return server(*flags, "--token-file", str(self.write("tokens", f"{TOKEN}\n")))

    def connect(self, address: str, token: str) -> str:
        """Fills in the form, and returns what the page then says."""
        for name, value in {"address": address, "token": token}.items():
            self.browser.evaluate(f"byId('{name}').value = {json.dumps(value)}")
        self.browser.click("button")
        self.browser.wait_for("!/^(Connecting|Not connected)/.test(byId('status').textContent)")
        return self.browser.text("#status")

    def fly_until(self, condition: str) -> None:
        code = f"{FLY_UNTIL}(() => {condition})"
        answer = self.browser.call("Runtime.evaluate", expression=code, awaitPromise=True)
        gap = answer["result"].get("value")
        self.assertIsNotNone(gap, f"{condition}: {answer}")
        self.assertGreater(gap, 0)

    def test_ships_cross_the_map_with_a_token_and_obey_a_click(self) -> None:
        self.browser.evaluate("clearInterval(timer)")
        with self.server() as (_, address):
            self.assertIn("Flying on Sortie", self.connect(f"ws://{address}", TOKEN))
            self.fly_until("ships.every((ship) => ship.orderId > 1)")
            self.assertRegex(self.browser.text("#score"), r"Arrivals: [4-8]\. Rocks touched: 0\.")
            self.assertEqual(self.browser.text("#problems"), "")

            self.browser.click("#map", 0.5, 0.9)
            self.fly_until("ships.some((ship) => Math.hypot(ship.x, ship.y + 64) < 12)")
            self.browser.click("#map")  # The middle of a rock.
            self.fly_until("byId('problems').textContent.includes('UNREACHABLE')")
        sockets = [it for it in self.browser.events if it["method"] == "Network.webSocketCreated"]
        self.assertEqual(sockets[-1]["params"]["url"].rstrip("/"), f"ws://{address}")

    def test_ships_brake_without_a_server_and_fly_on_with_the_next(self) -> None:
        self.browser.evaluate("clearInterval(timer)")
        with self.server() as (_, address):
            self.connect(f"ws://{address}", TOKEN)
            self.fly_until("ships.every((ship) => Math.hypot(ship.vx, ship.vy) > 20)")
        self.browser.wait_for("byId('status').textContent.includes('Trying again')")
        self.browser.evaluate("for (let i = 0; i < 200; ++i) step(link)")
        for speed in self.browser.evaluate("ships.map((ship) => Math.hypot(ship.vx, ship.vy))"):
            self.assertLess(speed, 10)
        with self.server(address):
            self.browser.wait_for("link.isGreeted")
            self.fly_until("score.arrivals > 0")
            self.assertEqual(self.browser.text("#problems"), "")

    def test_its_own_timer_flies_it(self) -> None:
        with self.server() as (_, address):
            self.connect(f"ws://{address}", TOKEN)
            self.browser.wait_for("ships.every((ship) => Math.abs(ship.x) < 128)")
            self.assertEqual(self.browser.text("#problems"), "")

    def test_a_wrong_token_shows_the_servers_words_and_is_not_tried_again(self) -> None:
        with self.server() as (_, address):
            for token in ("another-token-0123", ""):
                said = self.connect(f"ws://{address}", token)
                self.assertRegex(said, r"^The server says: .*token.*\(CODE_UNAUTHENTICATED\)\.$")

    def test_a_page_of_another_origin_is_refused(self) -> None:
        with self.server() as (_, address), web_site() as stranger:
            self.open(stranger)
            self.assertIn(f"--ws-allow-origin {stranger}", self.connect(f"ws://{address}", TOKEN))
        faults = [it for it in self.browser.events if it["method"] == "Network.webSocketFrameError"]
        self.assertIn("403", faults[-1]["params"]["errorMessage"])

    def test_an_address_that_is_no_websockets_is_named(self) -> None:
        self.assertIn("Begin the address with ws://", self.connect("127.0.0.1", ""))


if __name__ == "__main__":
    unittest.main()
