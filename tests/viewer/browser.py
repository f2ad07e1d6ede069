"""Drives a headless Chromium over a pipe, with the DevTools protocol."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

FLAGS = """--headless --remote-debugging-pipe --no-first-run --disable-quic --disable-sync
    --disable-background-networking --disable-component-update --disable-dev-shm-usage
    --no-proxy-server --use-angle=swiftshader --enable-unsafe-swiftshader""".split()


class Browser:
    def __init__(self, width: int = 1440, height: int = 860, *more_flags: str) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, *more_flags, f"--user-data-dir={self.profile.name}"]
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads the protocol from descriptor 3, and writes it to 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1']
            + [shutil.which("chromium") or "chromium", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread = b""
        self.calls = 0
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Network.enable")
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()
        self.profile.cleanup()

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                more = os.read(self.process.stdout.fileno(), 1 << 20)
                if not more:
                    raise RuntimeError("Chromium has gone")
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("id") == self.calls:
                return message["result"]
            self.events.append(message)

    def evaluate(self, code: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=code, returnByValue=True)
        return answer["result"].get("value")

    def wait_for(self, code: str) -> None:
        deadline = time.monotonic() + 60
        while not self.evaluate(code):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{code}: {self.text('body')[:500]} {self.errors()}")
            time.sleep(0.05)

    def visit(self, url: str) -> None:
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=url)
        self.wait_for("typeof viewer === 'object'")

    def open(self, page: Path, link: str = "") -> None:
        self.visit(f"{page.as_uri()}#{link}")
        self.wait_for("document.getElementById('clock').innerText")

    def wait_for_text(self, selector: str, words: str) -> None:
        node = f"document.querySelector({json.dumps(selector)})"
        self.wait_for(f"{node}?.innerText.includes({json.dumps(words)})")

    def wait_for_frame(self) -> None:
        self.call(
            "Runtime.evaluate", expression="new Promise(requestAnimationFrame)", awaitPromise=True
        )

    def key(self, code: str, *kinds: str) -> None:
        """Presses and releases a key, or with "keyDown" or "keyUp" does only that."""
        for kind in kinds or ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, code=code, key=code)
        self.wait_for_frame()

    def type(self, selector: str, text: str) -> None:
        self.click(selector)
        self.call("Input.insertText", text=text)
        self.wait_for_frame()

    def text(self, selector: str) -> str:
        return str(self.evaluate(f"document.querySelector({json.dumps(selector)}).innerText"))

    def click(self, selector: str, across: float = 0.5, down: float = 0.5) -> None:
        """Clicks as a mouse does, and waits until the page has been drawn again."""
        node = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{node}.scrollIntoView({{block: 'nearest'}})")
        box = self.evaluate(f"{node}.getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
        self.wait_for_frame()

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def errors(self) -> list[Any]:
        return [
            event["params"]
            for event in self.events
            if event["method"] == "Runtime.exceptionThrown"
            or event["params"].get("type") == "error"
        ]

    def requests(self) -> list[str]:
        sent = (event for event in self.events if event["method"] == "Network.requestWillBeSent")
        return [event["params"]["request"]["url"] for event in sent]
