"""A real FlightGear under Xvfb, and sortie-flightgear joined to it. They need a network of their
own, in which the usual ports are free and FlightGear can reach nothing."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path
from types import TracebackType

from harness import BUILD, Figures

BRIDGE = str(BUILD / "bin/sortie-flightgear")
DATA = Path(__file__).resolve().with_name("fgdata")
CODE_PORT, ANSWER_PORT = 5401, 5402
START_WITHIN_S = 240
OFFLINE = ["terrasync", "real-weather-fetch", "fgcom", "sentry", "sound", "ai-traffic"]
# In software it draws a frame in seconds.
UNDRAWN = ["draw-otw", *(f"draw-mask/{it}" for it in ("terrain", "models", "aircraft", "clouds"))]


class FlightGear:
    def __init__(self, folder: Path, *flags: str) -> None:
        self.data = folder / "data"
        self.runs = 0
        joined = subprocess.check_output([BRIDGE, "flags", "--data", self.data], text=True)
        # It keeps its cache of navigation data there.
        home = BUILD / "flightgear-home"
        home.mkdir(exist_ok=True)
        with open(folder / "fgfs.log", "w") as log:
            self.process = subprocess.Popen(
                ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "/usr/games/fgfs"]
                + joined.splitlines()
                + [f"--disable-{it}" for it in OFFLINE]
                + [f"--prop:/sim/rendering/{it}=false" for it in UNDRAWN]
                + ["--prop:/sim/frame-rate-throttle-hz=30", "--disable-save-on-exit"]
                + [f"--data={DATA}", f"--config={DATA / 'bench.xml'}"]
                + [f"--generic=socket,in,10,127.0.0.1,{CODE_PORT},udp,bench"]
                + [f"--generic=socket,out,10,127.0.0.1,{ANSWER_PORT},udp,bench"]
                + ["--timeofday=noon", "--geometry=1280x720", *flags],
                env={**os.environ, "DBUS_FATAL_WARNINGS": "0", "FG_HOME": str(home)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def __enter__(self) -> "FlightGear":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, where: TracebackType | None
    ) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()

    def run(self, nasal: str) -> str:
        """Returns the value of its last statement."""
        self.runs += 1
        until = time.monotonic() + START_WITHIN_S
        with socket.socket(type=socket.SOCK_DGRAM) as link:
            link.bind(("127.0.0.1", ANSWER_PORT))
            link.settimeout(1)
            while time.monotonic() < until and self.process.poll() is None:
                link.sendto(f"{self.runs}\t{nasal}\n".encode(), ("127.0.0.1", CODE_PORT))
                with contextlib.suppress(TimeoutError):
                    number, answer = link.recv(4096).decode().split("\t")
                    if int(number) == self.runs:
                        return answer.strip()
        raise RuntimeError("FlightGear does not answer; see fgfs.log")

    def choose(self, label: str) -> None:
        """Does what an item of the Sortie menu does."""
        self.run(
            'foreach (var item; props.getNode("/sim/menubar/default/menu[77]").getChildren("item"))'
            f' if (item.getValue("label") == "{label}")'
            ' foreach (var binding; item.getChildren("binding")) props.runBinding(binding);'
        )


class Bridge:
    def __init__(self, simulator: FlightGear, log: Path, *words: str | Path) -> None:
        self.log = log
        with open(log, "w") as file:
            self.process = subprocess.Popen(
                [BRIDGE, *words, "--data", simulator.data, "--json"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=file,
            )

    def await_line(self, words: str, count: int = 1, within_s: float = 120) -> bool:
        until = time.monotonic() + within_s
        while self.log.read_text().count(words) < count:
            if time.monotonic() > until or self.process.poll() is not None:
                return False
            time.sleep(0.5)
        return True

    def finish(self, stop: bool = False) -> Figures:
        if stop:
            self.process.terminate()
        output = self.process.communicate()[0]
        if self.process.returncode != 0:
            raise RuntimeError(self.log.read_text())
        figures: Figures = json.loads(output)
        return figures
