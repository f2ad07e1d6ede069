"""Generates the benchmarks' mountains as a height map."""

import math
import struct
import zlib
from random import Random

SAMPLES = 641  # On a side: 94 m apart, at the arena's default of 60 km.


def value_noise(cells: float, dice: Random) -> list[float]:
    """From -1 to 1 for each sample, and smooth within a cell. Its grid lies at a random angle."""
    size = math.ceil(1.5 * cells) + 3
    knots = [[dice.uniform(-1, 1) for _ in range(size)] for _ in range(size)]
    step = 1j ** dice.random() * cells / SAMPLES
    first = complex(size - 1, size - 1) / 2 - step * complex(SAMPLES, SAMPLES) / 2
    values = []
    for row in range(SAMPLES):
        for column in range(SAMPLES):
            at = first + step * complex(column, row)
            i, j = int(at.real), int(at.imag)
            u, v = at.real - i, at.imag - j
            u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
            near, far = knots[j], knots[j + 1]
            values.append(
                (near[i] + (near[i + 1] - near[i]) * u) * (1 - v)
                + (far[i] + (far[i + 1] - far[i]) * u) * v
            )
    return values


def grey_png(shades: list[int]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    rows = (shades[i:i + SAMPLES] for i in range(0, len(shades), SAMPLES))
    pixels = b"".join(struct.pack(f">x{SAMPLES}H", *row) for row in rows)
    header = struct.pack(">IIB4x", SAMPLES, SAMPLES, 16)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def alps(seed: int) -> bytes:
    """Ridged fractal noise: sharp crests, rougher with height, and valleys between."""
    dice = Random(seed)
    heights = [0.0] * SAMPLES**2
    for cells, weight in ((4, 1), (9, 0.75), (19, 0.4), (41, 0.17), (89, 0.07), (191, 0.025)):
        ridges = value_noise(cells, dice)
        heights = [
            height + weight * (1 - abs(ridge)) ** 2 * min(1, 0.5 + height / 2)
            for height, ridge in zip(heights, ridges)
        ]
    low, high = min(heights), max(heights)
    return grey_png([round(65_535 * (height - low) / (high - low)) for height in heights])
