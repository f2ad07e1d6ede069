"""Duels of aircraft against the hosts' own pilots, and between skills."""

from aircraft import BUILT_IN_MAX_G, OUTSIDE, outside_flags
from harness import Bench, Figures, Target

RIVALS = ["pursuer", "turner", "jinker"]
HELD_OUT = "energy"  # Nothing is tuned against it.
PRESETS = ["easy", "medium", "hard", "ace"]
ARENA_MAX_G = {"fighter": 7, "jet": 11}
JSBSIM_AIRCRAFT = "f16"


class League:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.aircraft = list(ARENA_MAX_G)
        if not bench.quick:
            has_it = outside_flags(bench, JSBSIM_AIRCRAFT) is not None
            self.aircraft.append(JSBSIM_AIRCRAFT if has_it else "shrike")
        self.flown: dict[str, list[Figures]] = {name: [] for name in self.aircraft}

    def duels(self, name: str, *flags: str) -> Figures:
        duel = ["duel", "--seconds", "120" if self.bench.quick else "300", *flags]
        if name in ARENA_MAX_G or name == "hover":
            runs = "2" if self.bench.quick else "100"
            figures = self.bench.arena(*duel, "--vehicle", name, "--runs", runs)
        else:
            outside = outside_flags(self.bench, name) or []
            figures = self.bench.host("sortie-jsbsim", *duel, "--runs", "20", *outside)
        figures["won"] = figures["wins"][0] / figures["runs"]
        figures["lost"] = figures["wins"][1] / figures["runs"]
        if name in self.flown:
            self.flown[name].append(figures)
        return figures

    def table(
        self, title: str, target: Target, pairs: dict[str, list[str]], more: tuple[str, ...] = ()
    ) -> None:
        rows = {
            f"{name} {label}": self.duels(name, *flags)
            for name in (*self.aircraft, *more)
            for label, flags in pairs.items()
        }
        self.bench.table(title, [target, Target("lost"), Target("decided_share")], rows)

    def limits(self, name: str) -> Figures:
        flown = self.flown[name]
        limit_g = ARENA_MAX_G.get(name) or (OUTSIDE[name][2] if name in OUTSIDE else BUILT_IN_MAX_G)
        pilots = sum(one["runs"] * (1 if "rival_crashes" in one else 2) for one in flown)
        # The bridge does not tell the undamaged apart, so all of its crashes count.
        crashes = sum(one.get("undamaged_crashes", one["crashes"]) for one in flown)
        return {
            "g_over_limit": max(one["max_g"] for one in flown) - limit_g,
            "crash_share": crashes / pilots,
            "rudder_on_stop_share": max(one["rudder_on_stop_share"] for one in flown),
        }


def league(bench: Bench) -> None:
    """duels against the hosts' own pilots, and between skills"""
    games = League(bench)

    def against(rivals: list[str], *flags: str) -> dict[str, list[str]]:
        return {rival: ["--skill", "ace", "--rival", rival, *flags] for rival in rivals}

    def limited(presets: list[str]) -> dict[str, list[str]]:
        sheet = 'preset: "{}" airmanship {{ maneuvers: "turn_and_shoot" }}'
        return {p: ["--skill", f"{p},{bench.doctrine(p, sheet.format(p))}"] for p in presets}

    def steps(skills: list[str]) -> dict[str, list[str]]:
        return {above: ["--skill", f"{above},{below}"] for below, above in zip(skills, skills[1:])}

    games.table("An ace against each rival", Target("won", at_least=0.8), against(RIVALS))
    games.table("And the one held out", Target("won", at_least=0.8), against([HELD_OUT]))
    games.table("And the one that runs", Target("won"), against(["runner"]))
    tailed = against([*RIVALS, HELD_OUT], "--start", "tail")
    games.table("With the rival on its tail", Target("won", at_least=0.5), tailed)
    title = "Against itself limited to turn_and_shoot"
    games.table(title, Target("win_share", at_least=0.55), limited(PRESETS[1:]))
    games.table("The same for easy", Target("win_share", at_least=0.45), limited(PRESETS[:1]))
    ladder = Target("win_share", at_least=0.65, at_most=0.9)
    games.table("Against the preset below", ladder, steps(PRESETS))
    dial = steps([f"{tenths / 10:g}" for tenths in range(0, 11, 5 if bench.quick else 1)])
    games.table("Against the skill below", Target("win_share", at_least=0.5), dial, ("hover",))
    targets = [
        Target("g_over_limit", at_most=0.5),
        Target("crash_share", at_most=0.01),
        Target("rudder_on_stop_share", at_most=0.1),
    ]
    bench.table("In all those", targets, {name: games.limits(name) for name in games.aircraft})
