"""The benchmarks of fixed-wing aircraft."""

from collections import Counter

from harness import ROOT, Bench, Figures, Target
from levels import ALPS

BUILT_IN = "shrike"
BUILT_IN_MAX_G = 7
# JSBSim's own aircraft: knots at the start, knots at the stall, and the g limit.
OUTSIDE = {
    "p51d": (250, 95, 7),
    "f16": (400, 130, 9),
    "c172p": (100, 48, 3.8),
    "F80C": (320, 125, 7),
    "737": (280, 150, 2.5),
    "DHC6": (150, 70, 3),
    "c310": (170, 75, 3.8),
    "f15": (400, 130, 9),
    "f104": (450, 190, 7),
}

TRANSPORT_G = 3
HANDLING = [Target("stick_reversals_per_s", at_most=1), Target("max_sideslip_deg", at_most=10)]

MANEUVERS = """turn_and_shoot zoom_climb half_loop steep_climb combat_turn ascending_spiral
descending_spiral max_rate_turn sustained_turn high_yo_yo low_yo_yo split_s skid scissors snap_roll
beam_defense jink extend oblique_turn""".split()


def outside_flags(bench: Bench, name: str) -> list[str] | None:
    """The flags for one of the outside aircraft, if it is present."""
    if not (bench.extras and name in OUTSIDE and (bench.jsbsim_root / "aircraft" / name).is_dir()):
        return None
    flags = ["--root", str(bench.jsbsim_root), "--aircraft", name]
    for flag, value in zip(("--speed-kts", "--stall-kts", "--max-g"), OUTSIDE[name]):
        flags += [flag, str(value)]
    return flags


def jsbsim(bench: Bench, outside: list[str], *words: str) -> dict[str, Figures]:
    """Flies the built-in aircraft, and then each of the outside ones that is present."""
    rows = {BUILT_IN: bench.host("sortie-jsbsim", *words)}
    for name in outside:
        if flags := outside_flags(bench, name):
            rows[name] = bench.host("sortie-jsbsim", *words, *flags)
    return rows


def course(bench: Bench) -> None:
    """JSBSim aircraft fly eight waypoints, in calm air and then late and in a wind"""
    names = ["f16", "737"] if bench.quick else list(OUTSIDE)
    targets = [
        Target("reached_share", at_least=1),
        Target("crashes", at_most=0),
        Target("departures", at_most=0),
        Target("g_over_limit", at_most=0.5),
        Target("max_bank_deg"),
        Target("transport_bank_deg", at_most=35),
    ]
    conditions: dict[str, list[str]] = {
        "Course": [],
        "With 100 ms of delay and 30 knots of wind": ["--delay-ms", "100", "--wind-kts", "30"],
    }
    for title, flags in conditions.items():
        rows = jsbsim(bench, names, "course", "--runs", "1" if bench.quick else "5", *flags)
        for name, figures in rows.items():
            max_g = OUTSIDE[name][2] if name in OUTSIDE else BUILT_IN_MAX_G
            figures["reached_share"] = figures["reached"] / figures["waypoints"]
            figures["g_over_limit"] = figures["max_g"] - max_g
            figures["transport_bank_deg"] = figures["max_bank_deg"] if max_g <= TRANSPORT_G else 0
        bench.table(title, targets + HANDLING, rows)


def dives(bench: Bench) -> None:
    """a pilot takes over an aircraft that is diving at the ground"""
    targets = [
        Target("crashes", at_most=0),
        Target("slowest_pull_s", at_most=3),
        Target("max_g"),
        Target("departures", at_most=0),
    ]
    rows = {name: ["dives", "--vehicle", name, "--runs", "100"] for name in ("jet", "fighter")}
    bench.table("Dives", targets, rows)


def dogfight(bench: Bench) -> None:
    """duels in JSBSim: an ace against one that only turns and shoots"""
    plain = bench.doctrine("plain", 'preset: "ace" airmanship { maneuvers: "turn_and_shoot" }')
    duel = ["duel", "--runs", "12" if bench.quick else "100", "--seconds", "300"]
    targets = [
        Target("crashes", at_most=2),
        Target("decided_share", at_least=0.6),
        Target("win_share", at_least=0.65),
        Target("collisions"),
        Target("departures"),
        Target("mean_seconds"),
    ]
    rows = jsbsim(bench, ["p51d"], *duel, "--skill", f"ace,{plain}")
    bench.table("Dogfights", targets, rows)


def mountains(bench: Bench) -> None:
    """four fighters a side over high mountains"""
    battle = ["battle", "--vehicle", "fighter", "--ships", "4", "--seconds", "300"]
    battle += ["--runs", "10" if bench.quick else "100"]
    rows = {name: bench.arena(*command) for name, command in bench.commands(battle, ALPS).items()}
    for figures in rows.values():
        figures["undamaged_crash_share"] = figures["undamaged_crashes"] / figures["aircraft"]
    targets = [
        Target("undamaged_crash_share", at_most=0.01),
        Target("crashes"),
        Target("ship_collisions"),
        Target("decided_share"),
    ]
    bench.table("Mountains", targets, rows)


def formation(bench: Bench) -> None:
    """three wingmen follow a host-flown leader in JSBSim"""
    targets = [
        Target("rms_error_m", at_most=15),
        Target("worst_error_m"),
        Target("collisions", at_most=0),
        Target("crashes", at_most=0),
    ]
    names = ["c172p"] if bench.quick else ["p51d", "f16", "F80C", "c172p"]
    bench.table("Formation", targets, jsbsim(bench, names, "formation"))


def maneuvers(bench: Bench) -> None:
    """how long each manoeuvre is flown in unscripted fights, high and low"""
    battle = ["battle", "--vehicle", "fighter", "--ships", "4", "--skill", "ace,medium"]
    battle += ["--runs", "6" if bench.quick else "20", "--seconds", "200"]
    flown: Counter[str] = Counter()
    for height_m in ("2000", "500"):
        flown.update(bench.arena(*battle, "--start-height-m", height_m)["maneuvers"])
    rows = {name: {"seconds_flown": flown[name]} for name in MANEUVERS}
    bench.table("Manoeuvres", [Target("seconds_flown", at_least=1)], rows)


def circuit(bench: Bench) -> None:
    """JSBSim aircraft fly from parking to parking, in crosswinds"""
    runs = "2" if bench.quick else "20"
    names = ["c172p", "737"] if bench.quick else list(OUTSIDE)
    rows = jsbsim(bench, names, "circuit", "--runs", runs)
    for figures in rows.values():
        figures["parked_share"] = figures["parked"] / figures["runs"]
        figures["reached_share"] = figures["reached"] / figures["waypoints"]
    targets = [
        Target("parked_share", at_least=0.95),
        Target("worst_sink_mps", at_most=2.5),
        Target("reached_share", at_least=0.95),
        Target("crashes"),
        Target("go_arounds"),
        Target("worst_off_centre_m"),
        Target("worst_threshold_stall_speeds", at_most=1.45),
        Target("max_low_bank_deg", at_most=45),
    ]
    bench.table("Circuit", targets + HANDLING, rows)


def bombing(bench: Bench) -> None:
    """dive bombing in seeded winds, by skill"""
    mission = ["mission", str(ROOT / "examples/bombing_range.json")]
    mission += ["--runs", "6" if bench.quick else "40"]
    ace, easy = (bench.arena(*mission, "--skill", skill) for skill in ("ace", "easy"))
    easy["against_ace"] = easy["median_bomb_miss_m"] / ace["median_bomb_miss_m"]
    others = [Target("bombs"), Target("crashes", at_most=0)]
    bench.table("Dive bombing", [Target("median_bomb_miss_m", at_most=20), *others], {"ace": ace})
    worse = [Target("median_bomb_miss_m"), Target("against_ace", at_least=2), *others]
    bench.table("And with less skill", worse, {"easy": easy})


def mission(bench: Bench) -> None:
    """the example mission: four attackers, a controller, a convoy and two fighters"""
    runs = 2 if bench.quick else 10
    file = str(ROOT / "examples/convoy_strike.json")
    figures = bench.arena("mission", file, "--runs", str(runs))
    hawks = figures["flights"]["Hawk"]
    row = {
        "took_off_share": hawks["took_off"] / hawks["aircraft"],
        "directions_per_run": figures["radio_calls"].get("direct_to_target", 0) / runs,
        "ground_kills_per_run": hawks["ground_targets_destroyed"] / runs,
        "air_kills_per_run": figures["aircraft_destroyed"] / runs,
        "survivors_parked_share": hawks["parked"] / max(hawks["aircraft"] - hawks["lost"], 1),
        "crashes": figures["crashes"],
    }
    targets = [
        Target("took_off_share", at_least=1),
        Target("directions_per_run", at_least=1),
        Target("ground_kills_per_run", at_least=1),
        Target("air_kills_per_run", at_least=1),
        Target("survivors_parked_share", at_least=1),
        Target("crashes"),
    ]
    bench.table("Mission", targets, {"convoy_strike": row})
