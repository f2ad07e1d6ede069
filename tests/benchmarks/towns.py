"""Generates the benchmarks' towns as OBJ text, in metres with Z up."""

from collections.abc import Iterator
from random import Random

# A point of the ground is x + yj, and a polygon is convex and runs anticlockwise.
Polygon = list[complex]


class Mesh:
    def __init__(self, width_m: float, depth_m: float) -> None:
        self.lines: list[str] = []
        self.ground = rectangle(complex(-width_m, -depth_m) / 2, complex(width_m, depth_m) / 2)
        self.add_prism(self.ground, -1, 0)

    def add_prism(self, base: Polygon, bottom_m: float, top_m: float, floor: bool = True) -> None:
        n = len(base)
        for z in (bottom_m, top_m):
            self.lines += [f"v {p.real:.2f} {p.imag:.2f} {z:.2f}" for p in base]
        faces = [[i, (i + 1) % n, n + (i + 1) % n, n + i] for i in range(n)]
        faces += [list(range(n, 2 * n))] + ([list(reversed(range(n)))] if floor else [])
        self.lines += ["f " + " ".join(str(i - 2 * n) for i in face) for face in faces]

    def obj(self) -> bytes:
        return "\n".join([*self.lines, ""]).encode()


def rectangle(one: complex, other: complex) -> Polygon:
    (left, right), (near, far) = sorted((one.real, other.real)), sorted((one.imag, other.imag))
    return [complex(left, near), complex(right, near), complex(right, far), complex(left, far)]


def sides(polygon: Polygon) -> list[tuple[complex, complex]]:
    return list(zip(polygon, polygon[1:] + polygon[:1]))


def area(polygon: Polygon) -> float:
    return sum((a.conjugate() * b).imag for a, b in sides(polygon)) / 2


def clip(polygon: Polygon, point: complex, direction: complex, margin_m: float = 0) -> Polygon:
    """The part that lies more than the margin to the left of a line."""

    def left_m(p: complex) -> float:
        return ((p - point) / direction).imag * abs(direction) - margin_m

    kept = []
    for a, b in sides(polygon):
        if left_m(a) >= 0:
            kept.append(a)
        if left_m(a) * left_m(b) < 0:
            kept.append(a + (b - a) * left_m(a) / (left_m(a) - left_m(b)))
    return kept


def inset(polygon: Polygon, margin_m: float) -> Polygon:
    inner = polygon
    for a, b in sides(polygon):
        inner = clip(inner, a, b - a, margin_m)
    return inner


def building_height_m(dice: Random) -> float:
    """Under a ceiling of 40 m, about a third of the roofs can be flown over."""
    low, high = dice.choices([(4, 8), (12, 38), (40, 80)], weights=[20, 17, 63])[0]
    return dice.uniform(low, high)


def add_district(mesh: Mesh, low: complex, high: complex, dice: Random) -> None:
    """Halves it by a street or an alley, again and again, down to single buildings."""
    size = high - low
    along = 1 + 0j if size.real > size.imag else 1j
    across = 1 + 1j - along
    length_m, breadth_m = max(size.real, size.imag), min(size.real, size.imag)
    if length_m < 58:
        mesh.add_prism(rectangle(low, high), 0, building_height_m(dice))
        return
    is_street = length_m > 170
    gap_m = dice.uniform(16, 22) if is_street else dice.uniform(9, 13)
    kerb = low + along * (length_m - gap_m) * dice.uniform(0.36, 0.64)

    def add_crossing(at_m: float, thick_m: float, bottom_m: float, top_m: float) -> None:
        corner = kerb + across * at_m
        base = rectangle(corner, corner + along * gap_m + across * thick_m)
        mesh.add_prism(base, bottom_m, top_m)

    if not is_street and dice.random() < 0.27:
        add_crossing(dice.choice([0, breadth_m - 3]), 3, 0, 60)  # A dead end.
    elif dice.random() < 0.45:
        deck_m = dice.uniform(8, 24)
        add_crossing(dice.uniform(0, breadth_m - 6), 6, deck_m, deck_m + dice.uniform(3, 6))
    add_district(mesh, low, kerb + across * breadth_m, dice)
    add_district(mesh, kerb + along * gap_m, high, dice)


def alleys(seed: int) -> bytes:
    """480 m square: streets of 16-22 m, alleys of 9-13 m, dead ends, overpasses and low roofs."""
    mesh = Mesh(480, 480)
    add_district(mesh, -227 - 227j, 227 + 227j, Random(seed))
    return mesh.obj()


def scattered_blocks(seed: int) -> bytes:
    """400 m square, with 25 blocks that stand at any angle."""
    dice, mesh = Random(seed), Mesh(400, 400)
    for x in range(-160, 161, 80):
        for y in range(-160, 161, 80):
            centre = complex(x + dice.uniform(-16, 16), y + dice.uniform(-16, 16))
            half = complex(dice.uniform(7, 16), dice.uniform(7, 16))
            turn = 1j ** dice.random()
            base = [centre + corner * turn for corner in rectangle(-half, half)]
            mesh.add_prism(base, 0, building_height_m(dice))
    return mesh.obj()


def lane_blocks(quarter: Polygon, dice: Random) -> Iterator[Polygon]:
    """What is left between lanes of 8-14 m, which meet at odd angles."""
    if area(quarter) < 6500:
        yield quarter
        return
    a, b = max(sides(quarter), key=lambda side: abs(side[1] - side[0]))
    mouth = a + (b - a) * dice.uniform(0.35, 0.65)
    direction = (b - a) * 1j ** dice.uniform(0.7, 1.3)
    half_m = dice.uniform(4, 7)
    for way in (direction, -direction):
        yield from lane_blocks(clip(quarter, mouth, way, half_m), dice)


def add_houses(mesh: Mesh, block: Polygon, dice: Random) -> None:
    """A ring of hollow, uneven houses round a courtyard, which a missing house may open."""
    depth_m = dice.uniform(11, 15)
    if area(inset(block, depth_m)) < 100:
        if area(block) > 30:
            mesh.add_prism(block, 0, dice.uniform(16, 28), floor=False)
        return
    for a, b in sides(block):
        count = max(1, round(abs(b - a) / 14))
        step = (b - a) / count
        for i in range(count):
            house = clip(clip(block, a, step, dice.uniform(0, 1.5)), a, -step, -depth_m)
            house = clip(clip(house, a + step * i, step * -1j), a + step * (i + 1), step * 1j)
            height_m = dice.uniform(5, 12) if dice.random() < 0.04 else dice.uniform(16, 28)
            if area(house) > 10 and dice.random() > 0.03:
                mesh.add_prism(house, 0, height_m, floor=False)


def old_town(seed: int) -> bytes:
    """760 by 620 m: nine avenues from a round square, with crooked lanes and courtyards between."""
    dice, mesh = Random(seed), Mesh(760, 620)
    square = complex(dice.uniform(-90, 90), dice.uniform(-70, 70))
    avenues = [1j ** (4 * (i + dice.uniform(-0.25, 0.25)) / 9) for i in range(9)]
    half_widths_m = [dice.uniform(9, 16) for _ in avenues]
    for i, avenue in enumerate(avenues):
        quarter = clip(inset(mesh.ground, 14), square, avenues[i - 1], half_widths_m[i - 1])
        quarter = clip(quarter, square, -avenue, half_widths_m[i])
        quarter = clip(quarter, square, (avenue + avenues[i - 1]) * -1j, 80)
        for block in lane_blocks(quarter, dice):
            add_houses(mesh, block, dice)
    for i in range(4):  # A monument's piers.
        pier = square + 16 * 1j ** (i + 0.3)
        mesh.add_prism([pier + 5 * 1j**corner for corner in range(4)], 0, 40)
    return mesh.obj()
