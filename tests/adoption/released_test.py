"""Programs and files from every release still work. tests/released/ holds what each one had."""

import json
import unittest
from typing import Any

import c_header
import cpp_header
import surface
from google.protobuf import descriptor_pb2
from support import BUILD, HEADERS, LINK_C, Case

RELEASES = sorted(surface.RELEASES.iterdir())


def promises(descriptor_set: bytes) -> set[tuple[Any, ...]]:
    """One for each field, enum value and method. A field's options hold its range and default."""
    found: set[tuple[Any, ...]] = set()

    def visit(scope: str, messages: Any, enums: Any) -> None:
        for enum in enums:
            found.update((scope, enum.name, value.name, value.number) for value in enum.value)
        for message in messages:
            name = f"{scope}.{message.name}"
            for it in message.field:
                oneof = (
                    message.oneof_decl[it.oneof_index].name if it.HasField("oneof_index") else ""
                )
                if it.proto3_optional and it.type == it.TYPE_MESSAGE:
                    oneof = ""  # A message may be absent with or without the word `optional`.
                options = it.options.SerializeToString()
                found.add(
                    (name, it.name, it.number, it.label, it.type, it.type_name, oneof, options)
                )
            visit(name, message.nested_type, message.enum_type)

    for file in descriptor_pb2.FileDescriptorSet.FromString(descriptor_set).file:
        visit(f"{file.name}: {file.package}", file.message_type, file.enum_type)
        for service in file.service:
            found.update((service.name, method.SerializeToString()) for method in service.method)
    return found


class Released(Case):
    def test_the_protocol_has_only_grown(self) -> None:
        now = promises(surface.descriptor_set())
        for release in RELEASES:
            self.assertEqual(promises((release / "protocol.binpb").read_bytes()) - now, set())

    def test_a_renumbered_field_would_be_noticed(self) -> None:
        frozen = (RELEASES[0] / "protocol.binpb").read_bytes()
        changed = descriptor_pb2.FileDescriptorSet.FromString(frozen)
        changed.file[0].message_type[0].field[0].number = 999
        self.assertEqual(len(promises(frozen) - promises(changed.SerializeToString())), 1)

    def test_no_flag_or_json_key_has_gone(self) -> None:
        now = surface.command_lines()
        for release in RELEASES:
            for command, names in json.loads((release / "command_lines.json").read_text()).items():
                self.assertEqual(set(names) - set(now[command]), set(), command)

    def test_the_c_api_has_only_grown(self) -> None:
        for release in RELEASES:
            old = release / "sortie.h.txt"
            c_header.assert_has_only_grown(self, old, HEADERS / "sortie/sortie.h")

    def test_the_cpp_sdk_has_only_grown(self) -> None:
        for release in RELEASES:
            old = (release / "cpp_headers.txt").read_text()
            self.assertEqual(cpp_header.breaks(old, surface.cpp_headers()), [])

    def test_a_break_in_the_cpp_sdk_would_be_noticed_and_growth_would_not(self) -> None:
        old = (RELEASES[0] / "cpp_headers.txt").read_text()
        for text, replacement, is_break in (
            ("void Teleport(", "void Jump(", True),
            ("whiskers_per_ship = 24", "whiskers_per_ship = 32", True),
            ("kArrived,", "kLate, kArrived,", True),
            ("uint32_t laps = 0;", "bool backwards = false; uint32_t laps = 0;", True),
            ("struct Engage {};", "", True),
            ("ControlArea, Support>", "Support, ControlArea>", True),
            ("ControlArea, Support>", "ControlArea, Support, Dock>", False),
            ("void Teleport(", "void Dock(ShipId id); void Teleport(", False),
            ("bool press_on = false;", "bool press_on = false; bool quietly = false;", False),
        ):
            self.assertIn(text, old)
            found = cpp_header.breaks(old, old.replace(text, replacement))
            self.assertEqual(bool(found), is_break, replacement)

    def test_the_csharp_sdk_has_only_grown(self) -> None:
        now = set(surface.csharp_members().splitlines())
        for release in RELEASES:
            old = set((release / "csharp_members.txt").read_text().splitlines())
            self.assertGreater(len(old), 100)
            self.assertEqual(old - now, set())

    def test_old_hosts_still_build_and_fly(self) -> None:
        for release in RELEASES:
            self.write("sortie/sortie.h", (release / "sortie.h.txt").read_text())
            self.output("cc", "-I.", "-xc", release / "minimal_host.c.txt", "-o", "host", *LINK_C)
            self.assert_flies("./host")
            source = release / "minimal_host.cc.txt"
            self.output("c++", "-std=c++20", "-fsyntax-only", f"-I{HEADERS}", "-xc++", source)

    def test_old_files_open_whole(self) -> None:
        replay = BUILD / "bin/sortie-replay"
        for release in RELEASES:
            self.output(BUILD / "bin/sortie-check", "--quiet", *release.glob("*.txtpb"))
            mission = release / "convoy_strike.json"
            self.output(BUILD / "bin/sortie-arena", "mission", mission, "--seconds", "1")
            # Another build flies other bits, so mismatches are no fault.
            recording = release / "battle.sortie"
            verdict = json.loads(self.attempt(replay, "verify", recording, "--json").stdout)
            self.assertEqual((verdict["whole"], verdict["flown_ticks"]), (True, 121))
            self.assertIn(
                "At 5.00 s, ship 1", self.output(replay, "why", recording, "--ship", 1, "--at", 5)
            )
            for kind in ("html", "acmi"):
                self.output(replay, kind, recording, "--output", f"out.{kind}")
                self.assertGreater((self.folder / f"out.{kind}").stat().st_size, 5000)


if __name__ == "__main__":
    unittest.main()
