"""The flights of the flightgear benchmark, judged from the bridge's trace. It prints them as JSON,
and leaves their logs, traces and recordings in the folder that it is given."""

import argparse
import csv
import json
import math
import subprocess
import time
from pathlib import Path

from fgfs import DATA, Bridge, FlightGear
from harness import Figures

Place = tuple[float, float, float]
Row = dict[str, float]

START: Place = (64.0, -22.4, 800)
# Along Reykjanes, over Esja and back across the bay: 107 km.
ROUTE: list[Place] = [
    (64.0, -21.9, 900),
    (64.17, -21.55, 1300),
    (64.28, -21.7, 1300),
    (64.2, -22.15, 700),
    (64.05, -22.35, 700),
]
SHORT_ROUTE: list[Place] = [(64.0, -22.3, 800), (64.03, -22.25, 850)]
IN_THE_AIR = [f"--lat={START[0]}", f"--lon={START[1]}", f"--altitude={START[2] / 0.3048:.0f}"]
IN_THE_AIR += ["--heading=90", "--vc=100"]
JOINED_AFTER_S = 60
TEXT = ("name", "state")
DIAGONAL_M = 40 * math.sqrt(0.5)
# Of a wedge: ahead, and to the right.
STATIONS = {"Wing2": (-1, 1), "Wing3": (-1, -1), "Wing4": (-2, 2)}


def north_east_m(origin: Place, place: Place) -> tuple[float, float]:
    """On the ellipsoid, for places that are near each other."""
    latitude = math.radians((origin[0] + place[0]) / 2)
    squash = 1 - 0.00669438 * math.sin(latitude) ** 2
    across_m = 6_378_137 / math.sqrt(squash)
    return (
        math.radians(place[0] - origin[0]) * across_m * (1 - 0.00669438) / squash,
        math.radians(place[1] - origin[1]) * across_m * math.cos(latitude),
    )


def place_of(row: Row) -> Place:
    return row["latitude_deg"], row["longitude_deg"], row["altitude_m"]


def station_error_m(leader: Row, place: Place, name: str) -> float:
    north, east = north_east_m(place_of(leader), place)
    track = math.atan2(leader["east_mps"], leader["north_mps"])
    ahead = north * math.cos(track) + east * math.sin(track) - STATIONS[name][0] * DIAGONAL_M
    right = east * math.cos(track) - north * math.sin(track) - STATIONS[name][1] * DIAGONAL_M
    return math.hypot(ahead, right, place[2] - leader["altitude_m"])


def read_trace(path: Path) -> dict[str, list[Row]]:
    flights: dict[str, list[Row]] = {}
    with open(path) as file:
        for row in csv.DictReader(file):
            numbers = {key: float(it) for key, it in row.items() if key not in TEXT and it}
            flights.setdefault(row["name"], []).append(numbers)
    return flights


def judge_route(rows: list[Row], route: list[Place]) -> Figures:
    """A height is missed at a waypoint, or on the way by being beyond those at both ends."""
    worst_m, worst_miss_m, first, from_m = 0.0, 0.0, 0, rows[0]["altitude_m"]
    for point in route:
        gaps = [math.hypot(*north_east_m(point, place_of(row))) for row in rows[first:]]
        nearest = first + gaps.index(min(gaps))
        low, high = sorted((from_m, point[2]))
        for row in rows[first:nearest]:
            worst_m = max(worst_m, low - row["altitude_m"], row["altitude_m"] - high)
        worst_m = max(worst_m, abs(rows[nearest]["altitude_m"] - point[2]))
        worst_miss_m, first, from_m = max(worst_miss_m, min(gaps)), nearest, point[2]
    legs = (north_east_m(place_of(one), place_of(other)) for one, other in zip(rows, rows[1:]))
    return {
        "flown_km": sum(math.hypot(*leg) for leg in legs) / 1000,
        "worst_height_error_m": worst_m,
        "worst_miss_m": worst_miss_m,
        "least_clearance_m": min(row["altitude_m"] - row["flightgear_ground_m"] for row in rows),
        "ground_error_m": max(abs(row["ground_m"] - row["flightgear_ground_m"]) for row in rows),
    }


def judge_wingmen(flights: dict[str, list[Row]]) -> Figures:
    leader = flights["You"]
    errors = [
        station_error_m(lead, place_of(row), name)
        for name in STATIONS
        for lead, row in zip(leader, flights[name])
        if row["time_s"] > leader[0]["time_s"] + JOINED_AFTER_S
    ]
    return {
        "rms_error_m": math.sqrt(sum(it * it for it in errors) / len(errors)),
        "worst_error_m": max(errors),
    }


def drawn_error_m(simulator: FlightGear) -> float:
    """From its station to where FlightGear itself has the first wingman."""
    words = simulator.run(
        'var text = ""; foreach (var it; props.getNode("/ai/models").getChildren("multiplayer"))'
        ' if (it.getValue("callsign") == "Wing2" and it.getValue("valid"))'
        " foreach (var node; [props.globals, it])"
        ' foreach (var key; ["latitude-deg", "longitude-deg", "altitude-ft"])'
        ' text ~= sprintf("%.9f ", node.getValue("position/" ~ key));'
        ' return text ~ getprop("/velocities/speed-north-fps") ~ " "'
        ' ~ getprop("/velocities/speed-east-fps");'
    )
    n = [float(word) for word in words.split()]
    keys = ("latitude_deg", "longitude_deg", "altitude_m", "north_mps", "east_mps")
    leader = dict(zip(keys, (n[0], n[1], n[2] * 0.3048, n[6], n[7])))
    return station_error_m(leader, (n[3], n[4], n[5] * 0.3048), "Wing2")


def fly_route(simulator: FlightGear, folder: Path, name: str, route: list[Place]) -> Figures:
    orders, trace = folder / f"{name}.json", folder / f"{name}.csv"
    legs = [{"order": "go_to", "position": point, "fly_through": True} for point in route]
    orders.write_text(json.dumps({"orders": legs}))
    bridge = Bridge(
        simulator,
        folder / f"{name}.log",
        *("autopilot", orders, "--once", "wingmen", "--seconds", "3600"),
        *("--trace", trace, "--record", folder / f"{name}.sortie"),
    )
    bridge.await_line("I have control", within_s=300)
    time.sleep(JOINED_AFTER_S)
    drawn_m = drawn_error_m(simulator)
    figures = bridge.finish()
    flights = read_trace(trace)
    figures["frames_per_s"] = figures["frames"] / figures["seconds"]
    figures["drawn_error_m"] = drawn_m
    return figures | judge_route(flights["You"], route) | judge_wingmen(flights)


def fight(simulator: FlightGear, folder: Path, seed: int) -> Figures:
    words = ("autopilot", "bandits", "--seed", str(seed), "--record", folder / "bandit.sortie")
    bridge = Bridge(simulator, folder / "bandit.log", *words)
    bridge.await_line("hits you", within_s=400)
    shown = "Bandit1" in simulator.run('getprop("/sim/messages/ai-plane");')
    return bridge.finish(stop=True) | {"shown": shown}


def upsets(simulator: FlightGear, folder: Path) -> Figures:
    """Each is survived if the bridge then says what it should. The last ends FlightGear."""
    bridge = Bridge(simulator, folder / "upsets.log", "autopilot", "wingmen")
    survived = [bridge.await_line("I have control")]
    simulator.run('fgcommand("pause");')
    time.sleep(12)
    survived.append(drawn_error_m(simulator) < 500)
    simulator.run('fgcommand("pause");')
    simulator.choose("Form an echelon")
    survived.append(bridge.await_line("Form an echelon"))
    simulator.run(
        'setprop("/sim/presets/latitude-deg", 64.5); setprop("/sim/presets/longitude-deg", -23);'
        ' setprop("/sim/presets/altitude-ft", 4000); fgcommand("reposition");'
    )
    survived.append(bridge.await_line("I have control", count=2))
    simulator.run('settimer(func fgcommand("reset"), 1);')
    survived.append(bridge.await_line("I have control", count=3))
    simulator.choose("Autopilot: give them back")
    survived.append(bridge.await_line("you have control", count=3))
    simulator.run('settimer(func fgcommand("exit"), 1);')
    survived.append(bridge.await_line("FlightGear has quit"))
    return bridge.finish(stop=not survived[-1]) | {"failed_steps": survived.count(False)}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    folder = options.folder
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    figures = {}
    with FlightGear(folder, "--aircraft=c172p", *IN_THE_AIR) as simulator:
        route = SHORT_ROUTE if options.quick else ROUTE
        figures["c172p"] = fly_route(simulator, folder, "c172p", route)
        figures["bandit"] = fight(simulator, folder, options.seed)
        figures["upsets"] = upsets(simulator, folder)
    trainer = [f"--aircraft-dir={DATA / 'Aircraft/trainer'}", "--aircraft=trainer"]
    with FlightGear(folder, *trainer, *IN_THE_AIR) as simulator:
        figures["yasim"] = fly_route(simulator, folder, "yasim", SHORT_ROUTE)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
