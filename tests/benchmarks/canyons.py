"""The benchmark of aircraft's routes through canyons and mountains."""

import cmath
import csv
import json
import math
import struct
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import terrain
from harness import Bench, Figures, Target
from levels import ALPS

RADIUS_M = 150
Point = tuple[float, float, float]


@dataclass(frozen=True)
class Trip:
    start: Point
    heading_deg: float
    goal: Point


@dataclass(frozen=True)
class Country:
    file: Path
    size_m: float
    heights_m: tuple[float, float]
    trips: list[Trip]


def canyon_country(folder: Path, seed: int) -> Country:
    """Three winding canyons, 1,600 m deep and 700 to 1,700 m wide, and trips along and between."""
    size_m, depth_m, wall_m = 30_000, 1600, 450
    dice = Random(seed)
    lanes = [(-9000, 350), (0, 550), (9000, 850)]  # Where each lies, and half its floor.
    waves = [
        [(dice.uniform(0.7, 1) * swing, dice.uniform(0.9, 1.1) * length, dice.uniform(0, math.tau))
         for swing, length in ((1500, 2000), (350, 900))]
        for _ in lanes
    ]

    def middle(lane: int, x: float) -> tuple[float, float]:
        """Its y, and its slope."""
        y = sum(swing * math.sin(x / length + phase) for swing, length, phase in waves[lane])
        slope = sum(swing / length * math.cos(x / length + at) for swing, length, at in waves[lane])
        return lanes[lane][0] + y, slope

    rough = terrain.value_noise(40, dice)
    places = [size_m * (0.5 - i / (terrain.SAMPLES - 1)) for i in range(terrain.SAMPLES)]
    shades: list[int] = []
    for x in places:
        middles = [middle(lane, x) for lane in range(len(lanes))]
        for y in places:
            out_m = min(abs(y - at) / math.hypot(1, slope) - half_m
                        for (at, slope), (_, half_m) in zip(middles, lanes))
            rise = min(max(out_m / wall_m, 0), 1)
            shades.append(round(65_535 * (0.94 * rise + 0.03 * (1 + rough[len(shades)]))))
    file = folder / "canyons.png"
    file.write_bytes(terrain.grey_png(shades))

    def trip(lane: int, x: float, goal_lane: int, goal_x: float) -> Trip:
        y, slope = middle(lane, x)
        heading_deg = math.degrees(math.atan(slope)) + (0 if x < 0 else 180)
        return Trip((x, y, 350), heading_deg, (goal_x, middle(goal_lane, goal_x)[0], 350))

    along = [trip(lane, -11_000, lane, 9000) for lane in range(len(lanes))]
    between = [trip(2, 7000, 1, -3000), trip(1, 2000, 2, 4000), trip(0, 5000, 1, 0)]
    return Country(file, size_m, (0, depth_m), along + between)


def read_shades(file: Path) -> list[list[int]]:
    """The rows of a 16-bit grey PNG."""
    data = file.read_bytes()
    width = struct.unpack(">I", data[16:20])[0]
    packed, at = b"", 8
    while at < len(data):
        length, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    lines = zlib.decompress(packed)
    rows, above = [], bytearray(2 * width + 2)
    for start in range(0, len(lines), 2 * width + 1):
        row = bytearray(2) + lines[start + 1:start + 1 + 2 * width]
        for i in range(2, len(row) if lines[start] else 0):
            a, b, c = row[i - 2], above[i], above[i - 2]
            paeth = min(a, b, c, key=lambda one: abs(a + b - c - one))
            row[i] = (row[i] + (0, a, b, (a + b) // 2, paeth)[lines[start]]) % 256
        rows.append(list(struct.unpack(f">{width}H", row[2:])))
        above = row
    return rows


def mountain_country(file: Path, seed: int) -> Country:
    """Trips of 12 to 25 km from one valley to another, begun along the valley."""
    size_m, low_m, high_m = 60_000, 454, 4810
    rows = read_shades(file)
    dice = Random(seed)

    def ground(at: complex) -> float:
        row, column = (round((0.5 - m / size_m) * (len(rows) - 1)) for m in (at.real, at.imag))
        return low_m + (high_m - low_m) * rows[row][column] / 65_535

    def highest(start: complex, heading_deg: float) -> float:
        heading = math.radians(heading_deg)
        return max(ground(start + cmath.rect(m, heading)) for m in range(0, 2500, 100))

    def valley() -> tuple[complex, float]:
        around = complex(dice.uniform(-2e4, 2e4), dice.uniform(-2e4, 2e4))
        at = min((around + cmath.rect(dice.uniform(0, 3000), i) for i in range(60)), key=ground)
        return at, 250 + max(ground(at + cmath.rect(200, i)) for i in range(6))

    trips: list[Trip] = []
    while len(trips) < 6:
        (start, start_m), (goal, goal_m) = valley(), valley()
        ahead_m, heading_deg = min((highest(start, deg), deg) for deg in range(0, 360, 15))
        if 12_000 < abs(goal - start) < 25_000 and ahead_m < start_m - 100:
            ends = (start.real, start.imag, start_m), (goal.real, goal.imag, goal_m)
            trips.append(Trip(ends[0], heading_deg, ends[1]))
    return Country(file, size_m, (low_m, high_m), trips)


def fly(bench: Bench, country: Country, vehicle: str, count: int = 1) -> Figures:
    """Flies all the trips at once. A flight counts until its leader has arrived."""
    flights = [
        {
            "name": f"Trip{i}",
            "team": 1,
            "vehicle": vehicle,
            "count": count,
            "airborne": {"position": trip.start, "heading_deg": trip.heading_deg},
            "orders": [{"order": "go_to", "position": trip.goal, "radius_m": RADIUS_M}],
        }
        for i, trip in enumerate(country.trips)
    ]
    level = {
        "file": str(country.file.resolve()),
        "map_size_m": country.size_m,
        "map_heights_m": country.heights_m,
    }
    mission = {"version": 1, "seconds": 1200, "level": level, "flights": flights}
    file, trace = (Path(bench.folder.name) / name for name in ("trips.json", "trips.csv"))
    file.write_text(json.dumps(mission))
    figures = bench.host("sortie-arena", "mission", str(file), "--hz", "20", "--trace", str(trace))

    arrived: dict[int, float] = {}
    pulls: dict[int, list[bool]] = defaultdict(list)
    with trace.open() as lines:
        for row in csv.DictReader(lines):
            trip = (int(row["id"]) - 1) // count
            if trip in arrived:
                continue
            pulls[int(row["id"])].append(row["response"] == "pull_up")
            # Rows are a tenth of a second apart.
            if math.dist([float(row[k]) for k in "xyz"], country.trips[trip].goal) < RADIUS_M + 20:
                arrived[trip] = float(row["time"])
    changes = sum(a != b for one in pulls.values() for a, b in zip(one, one[1:]))
    return {
        "arrived_share": len(arrived) / len(flights),
        "crashes": figures["crashes"],
        "pull_up_share": sum(map(sum, pulls.values())) / sum(map(len, pulls.values())),
        "changes_per_trip": changes / len(pulls),
        "mean_seconds": sum(arrived.values()) / max(len(arrived), 1),
    }


def canyons(bench: Bench) -> None:
    """fighters and bombers fly to points along canyons and across mountains"""
    countries = [canyon_country(Path(bench.folder.name), bench.seed)]
    countries += [mountain_country(file, bench.seed) for file in bench.level_files(ALPS)]
    kinds = [("fighter", 1), ("bomber", 1)]
    kinds += [] if bench.quick else [("scout", 1), ("fighter", 4)]
    targets = [
        Target("arrived_share", at_least=1),
        Target("crashes", at_most=0),
        Target("pull_up_share", at_most=0.02),
        Target("changes_per_trip", at_most=4),
        Target("mean_seconds"),
    ]
    for vehicle, count in kinds:
        rows = {country.file.stem: fly(bench, country, vehicle, count) for country in countries}
        bench.table(f"Routes, {count} {vehicle} a trip", targets, rows)
