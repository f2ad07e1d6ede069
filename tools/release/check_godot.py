"""Flies the demo of an unzipped Godot release, and checks its figures.

The folder is copied first, and stays as it is. Godot is the one that tools/godot/fetch.sh names.
The export template is $GODOT_TEMPLATE, or godot-template-release beside Godot, or else the one that
Godot's editor has installed.
"""

import argparse
import json
import operator
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FETCH = Path(__file__).resolve().parents[1] / "godot/fetch.sh"
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, "==": operator.eq}
LONGEST_RUN_S = 600
TIME_TO_END_S = 10
PRESET = """
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="{template}"
"""

Figures = dict[str, float]


class Trouble(Exception):
    """Godot could not do what it was asked."""


@dataclass(frozen=True)
class Game:
    """A command that runs the demo."""

    command: list[str]
    environment: dict[str, str]

    def with_server(self, program: Path) -> "Game":
        return Game(self.command, self.environment | {"SORTIE_SERVER": str(program)})

    def run(self, *words: object) -> str:
        """Returns all that it printed, which must not include an error."""
        command = [*self.command, *map(str, words)]
        result = subprocess.run(
            command,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=LONGEST_RUN_S,
        )
        if result.returncode != 0 or "ERROR" in result.stdout:
            raise Trouble(f"{' '.join(command)} exited with {result.returncode}:\n{result.stdout}")
        return result.stdout

    def trial(self, *options: str) -> Figures:
        """See demo/trial.gd. In lockstep it runs as fast as it can."""
        pace = ["--fixed-fps", "60"] if "--lockstep" in options else []
        output = self.run(*pace, "--", "--trial", *options)
        for line in output.splitlines():
            if line.startswith("trial "):
                figures: Figures = json.loads(line.removeprefix("trial "))
                return figures
        raise Trouble(f"the demo printed no figures:\n{output}")

    def servers_left_after_a_crash(self) -> int:
        """Kills the game in flight. Counts the processes that it started and that stay."""
        command = [*self.command, "--", "--trial", "--ships=1", "--seconds=60"]
        with subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, text=True
        ) as game:
            assert game.stdout
            line = next((it for it in game.stdout if it.startswith("server ")), "")
            servers = family_of(int(line.split()[1])) if line else []
            game.kill()
        if not servers:
            raise Trouble("the demo started no server")
        deadline = time.monotonic() + TIME_TO_END_S
        while any(map(is_running, servers)) and time.monotonic() < deadline:
            time.sleep(0.05)
        left = [server for server in servers if is_running(server)]
        for server in left:
            os.kill(server, signal.SIGKILL)
        return len(left)


def status_of(process: int) -> list[str]:
    """Its state and its parent come first. Empty once it has gone."""
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def is_running(process: int) -> bool:
    return status_of(process)[:1] not in ([], ["Z"])


def family_of(process: int) -> list[int]:
    """With its descendants, since a wrapper may run the server as its child."""
    others = (int(it.name) for it in Path("/proc").iterdir() if it.name.isdigit())
    children = [it for it in others if status_of(it)[1:2] == [str(process)]]
    return [process, *(member for child in children for member in family_of(child))]


class Project:
    """A copy of a Godot project, imported as the editor would on opening it."""

    def __init__(self, source: Path, scratch: Path) -> None:
        self.folder = scratch / "project"
        self.godot = Path(subprocess.check_output([FETCH], text=True).strip())
        # Files are copied without their right to execute, as Godot's own unzipping leaves them.
        shutil.copytree(
            source,
            self.folder,
            copy_function=shutil.copyfile,
            ignore=shutil.ignore_patterns(".godot"),
        )
        home = str(scratch / "home")
        self.environment = {name: it for name, it in os.environ.items() if name != "SORTIE_SERVER"}
        self.environment |= {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "CACHE")}
        self.game = Game(
            [str(self.godot), "--headless", "--path", str(self.folder)], self.environment
        )

    def open(self) -> None:
        self.game.run("--import")

    def template(self) -> Path:
        version = self.game.run("--version").split()[-1].partition(".stable")[0] + ".stable"
        data = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local/share"))
        for path in (
            Path(os.environ.get("GODOT_TEMPLATE", "")),
            self.godot.with_name("godot-template-release"),
            data / "godot/export_templates" / version / "linux_release.x86_64",
        ):
            if path.is_file():
                return path.resolve()
        raise Trouble("there is no export template for Linux; set GODOT_TEMPLATE to one")

    def export(self) -> Game:
        program = self.folder.with_name("exported") / "game.x86_64"
        program.parent.mkdir(exist_ok=True)
        (self.folder / "export_presets.cfg").write_text(PRESET.format(template=self.template()))
        self.game.run("--export-release", "Linux", program)
        return Game([str(program), "--headless"], self.environment)


class Verdicts:
    def __init__(self) -> None:
        self.misses = 0

    def judge(self, what: str, figure: float, comparison: str, target: float) -> None:
        is_met = COMPARISONS[comparison](figure, target)
        self.misses += not is_met
        goal = f"{comparison} {target:g}"
        print(f"  {what:<52}{figure:>9.3g}   {goal:<8}{'' if is_met else 'MISSED'}", flush=True)

    def note(self, what: str, figure: float) -> None:
        print(f"  {what:<52}{figure:>9.3g}", flush=True)

    def judge_battle(self, title: str, game: Game, seconds: float) -> None:
        print(f"{title}: eight against eight for {seconds:g} s, with the server killed half way")
        figures = game.trial(f"--seconds={seconds}", f"--kill-at={seconds / 2}")
        self.judge("wall hits per ship-minute", figures["wall_hits_per_ship_minute"], "<=", 0.1)
        self.note("mean speed, m/s", figures["mean_speed_mps"])
        self.note("ships shot down", figures["kills"])
        self.judge("problems", figures["problems"], "==", 0)
        self.judge("breaks", figures["breaks"], ">", 0)
        self.note("commands are back after, s", figures.get("recovery_s", float("inf")))
        self.judge("rounds that hit after that", figures["hits_after_kill"], ">", 0)
        self.judge("servers left by a killed game", game.servers_left_after_a_crash(), "==", 0)

    def judge_cost(self, title: str, game: Game) -> None:
        print(f"{title}: the add-on's processor time for 100 ships in battle")
        figures = game.trial("--ships=50", "--seconds=15")
        self.judge("a tick, mean, ms", figures["tick_mean_ms"], "<", 1)
        for name in ("p10", "median", "p90"):
            self.note(f"a tick, {name}, ms", figures[f"tick_{name}_ms"])
        piloted = 1 - figures["fallback_ship_minutes"] / figures["ship_minutes"]
        self.judge("share of the time on the pilots' commands", piloted, ">", 0.9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the zip's top folder")
    parser.add_argument("windows_wrapper", type=Path, help="runs the Windows server under Wine")
    parser.add_argument("--seconds", type=float, default=120, help="of each battle, in real time")
    arguments = parser.parse_args()
    if not (arguments.folder / "project.godot").is_file():
        parser.error(f"{arguments.folder} has no project.godot; give the zip's top folder")
    if not os.access(arguments.windows_wrapper, os.X_OK):
        parser.error(f"{arguments.windows_wrapper} is not a program")
    verdicts = Verdicts()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            project = Project(arguments.folder, Path(scratch))
            project.open()
            windows = project.game.with_server(arguments.windows_wrapper.absolute())
            verdicts.judge_battle("Linux server", project.game, arguments.seconds)
            verdicts.judge_battle("Windows server", windows, arguments.seconds)
            verdicts.judge_cost("Editor's build", project.game)
            exported = project.export()
            shutil.rmtree(project.folder)
            verdicts.judge_battle("Exported game", exported, arguments.seconds)
            verdicts.judge_cost("Exported game", exported)
        except (Trouble, subprocess.SubprocessError) as trouble:
            sys.exit(str(trouble))
    if verdicts.misses:
        sys.exit(f"{verdicts.misses} of the Godot release's figures missed their targets")


if __name__ == "__main__":
    main()
