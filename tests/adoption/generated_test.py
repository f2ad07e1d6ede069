"""The SDKs are what proto/ makes of them, and a new order reaches them all with no other edit."""

import shutil
import sys
import unittest

import c_header
import cpp_header
import csharp_file
from support import ROOT, STRICT, Case

GENERATE = [sys.executable, "-B", "tools/generate/generate.py"]

SHADOW = """
message Shadow {
  option (continuous) = true;
  enum Manner { MANNER_UNSPECIFIED = 0; MANNER_CLOSE = 1; }
  Vec3 drift_velocity = 1;
  optional Vec3 facing = 2;
  optional uint64 watch_id = 3;
  Manner manner = 4;
  optional Vec3 rally_point = 5;
}
"""

# It reads orders as the C API does, and prints them by reflection.
PRINTER = r"""
#include <cstdio>
#include "client_sdk/c/boundary.cc"
#include "client_sdk/c/convert.cc"
#include "sortie/reflection.h"
using namespace sortie;

void Print(const SortieOrder& given) {
  const Order order = c::OrderOf(given);
  std::printf("%s", IsContinuous(order) ? "continuous" : "once");
  ForEachValue<Vec3>(order, [](FieldInfo field, Vec3 v) {
    std::printf(" %s %s=%g", field.is_point ? "point" : "vector", field.name.data(), v.x);
  });
  ForEachValue<ShipId>(order, [](FieldInfo field, ShipId id) {
    std::printf(" %s=%d", field.name.data(), int(id));
  });
  std::puts("");
}

int main() {
  SortieOrder order{.kind = SORTIE_ORDER_SHADOW};
  order.drift_velocity.x = 3;
  Print(order);
  order.has_watch_id = order.has_rally_point = true;
  Print(order);
  order.watch_id = SORTIE_NO_ID;
  Print(order);
  Print({.kind = SORTIE_ORDER_ATTACK});
}
"""


class Generated(Case):
    def setUp(self) -> None:
        super().setUp()
        for folder in ("client_sdk", "proto", "tools/generate"):
            shutil.copytree(ROOT / folder, self.folder / folder)
        self.headers = self.folder / "client_sdk/include/sortie"
        self.number = 900

    def change(self, old: str, new: str, file: str = "order.proto") -> None:
        path = self.folder / "proto/sortie/v1" / file
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))

    def add_order(self, message: str) -> None:
        name = message.split()[1]
        self.number += 1
        self.change("oneof kind {", f"oneof kind {{ {name} {name.lower()} = {self.number};")
        self.change("enum Outcome {", message + "enum Outcome {")

    def cpp_headers(self) -> str:
        headers = sorted(self.headers.glob("*.h"))
        return "".join(it.read_text() for it in headers if it.name != "sortie.h")

    def generate_and_expect_only_growth(self) -> None:
        header = self.headers / "sortie.h"
        old_header, old_cpp = self.write("old.h", header.read_text()), self.cpp_headers()
        self.output(*GENERATE)
        self.output(*GENERATE, "--check")
        self.assertNotEqual(header.read_text(), old_header.read_text())
        c_header.assert_has_only_grown(self, old_header, header)
        self.assertEqual(cpp_header.breaks(old_cpp, self.cpp_headers()), [])
        csharp_file.assert_agrees(self, self.folder / "client_sdk/csharp/Sortie.cs", header)

    def test_the_sdks_are_in_step_with_the_protocol(self) -> None:
        self.output(*GENERATE, "--check")

    def test_a_change_on_either_side_is_noticed(self) -> None:
        self.change("bool fly_through = 3;", "bool fly_through = 3; bool gently = 99;")
        self.assertIn("Sortie.cs", self.attempt(*GENERATE, "--check").stderr)
        self.output(*GENERATE)
        orders = self.headers / "orders.h"
        orders.write_text(orders.read_text().replace("gently = false", "gently = true"))
        stale = self.attempt(*GENERATE, "--check")
        self.assertEqual(stale.returncode, 1)
        self.assertRegex(stale.stderr, r"^client_sdk/include/sortie/orders.h: .*/dev generate")

    def test_each_addition_leaves_earlier_programs_working(self) -> None:
        self.add_order(SHADOW)
        self.generate_and_expect_only_growth()
        # Each of these would fit into the padding that the one before has left.
        self.add_order("message Salute { bool twice = 1; }")
        self.generate_and_expect_only_growth()
        self.change("message GoTo {", "message GoTo { optional float slack_s = 99;")
        self.generate_and_expect_only_growth()
        for file, head, field in (
            ("controls.proto", "message Controls {", "repeated float hook = 99;"),
            ("airfield.proto", "message Runway {", "bool is_lit = 99;"),
            ("explanation.proto", "message Explanation {", "string mood = 99;"),
        ):
            self.change(head, head + field, file)
        self.generate_and_expect_only_growth()

    def test_a_new_order_crosses_from_c_and_an_absent_id_is_not_ship_0(self) -> None:
        self.add_order(SHADOW)
        self.output(*GENERATE)
        self.write("printer.cc", PRINTER)
        flags = ["-std=c++20", *STRICT, "-I.", "-Iclient_sdk/include", '-DSORTIE_VERSION=""']
        self.output("c++", *flags, "printer.cc", "-o", "printer")
        self.assertEqual(
            self.output("./printer").splitlines(),
            [
                "continuous vector drift_velocity=3",
                "continuous vector drift_velocity=3 point rally_point=0 watch_id=0",
                "continuous vector drift_velocity=3 point rally_point=0",
                "once target_id=0",
            ],
        )

    def test_what_cannot_be_generated_is_refused_with_a_remedy(self) -> None:
        original = (ROOT / "proto/sortie/v1/order.proto").read_text()
        for new, words in (
            ("", "has lost its member fly_through"),
            ("bool fly_through = 3; Vec3 goal = 99;", "whether it moves with the origin"),
            ("bool fly_through = 3; float laps = 99;", "two types of laps"),
            ("bool fly_through = 3; bytes blob = 99;", "GoTo.blob is a bytes"),
            ("bool fly_through = 3; repeated float gains = 99;", "lists are of points or of ships"),
        ):
            self.write("proto/sortie/v1/order.proto", original)
            self.change("bool fly_through = 3;", new)
            refusal = self.attempt(*GENERATE)
            self.assertEqual((refusal.returncode, refusal.stdout), (1, ""))
            self.assertIn(words, refusal.stderr)


if __name__ == "__main__":
    unittest.main()
