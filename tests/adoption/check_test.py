"""sortie-check, and the ready data sheets."""

import json
import unittest

from support import BUILD, ROOT, Case

CHECK = BUILD / "bin/sortie-check"


class Check(Case):
    def test_what_it_prints_is_the_same_sheet_in_either_form(self) -> None:
        sheets = [*(ROOT / "sheets").iterdir(), self.write("easy.txtpb", 'preset: "easy"')]
        self.assertEqual(len(sheets), 8)
        for sheet in sheets:
            filled = self.output(CHECK, sheet)
            for again in (filled, self.output(CHECK, "--json", sheet)):
                self.assertEqual(self.output(CHECK, self.write("again", again)), filled, sheet)

    def test_it_fills_in_the_defaults(self) -> None:
        fighter = json.loads(self.output(CHECK, "--json", ROOT / "sheets/piston_fighter.txtpb"))
        self.assertEqual(fighter["fixed_wing"]["min_g"], -1.75)
        doctrine = self.write("d.json", '{"preset": "ace", "tactics": {"mobility": 0.5}}')
        filled = json.loads(self.output(CHECK, "--json", doctrine))
        self.assertEqual((filled["think_hz"], filled["tactics"]["mobility"]), (10, 0.5))

    def test_a_fault_names_its_file_and_line_and_the_others_are_still_checked(self) -> None:
        self.write("typo", "# An ace's tactics\nhull {\n  lenght_m: 4\n}")
        self.write("range", "tactics {\n  mobility: 7\n}")
        self.write("empty", "")
        good = ROOT / "sheets/bomber.txtpb"
        result = self.attempt(CHECK, "typo", "range", "empty", "missing", ".", good)
        self.assertEqual(result.returncode, 1)
        expected = ["typo: line 3.*lenght_m", "range: line 2: tactics.mobility", "empty: .*--kind"]
        expected += ["missing: there is no such file", r"\.: it is a directory"]
        for line, pattern in zip(result.stderr.splitlines(), expected, strict=True):
            self.assertRegex(line, pattern)
        self.assertIn("stall_speed_mps: 54", result.stdout)

    def test_common_slips_are_named(self) -> None:
        for text, expected in {
            'presett: "ace"': '"presett"',
            "tactics {\n  mobility: 1\n": "line 3: .*} or a value is missing",
            "# \u201cFine\u201d\npreset: \u201cace\u201d": "line 2: .*curly",
            '{\n"preset": "ace" // the best\n}': "line 2: JSON has no comments",
        }.items():
            self.assertRegex(self.attempt(CHECK, self.write("slip", text)).stderr, expected)

    def test_it_reads_a_file_as_windows_saves_it(self) -> None:
        sheet = ROOT / "sheets/hover_ship.txtpb"
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "saved").write_bytes(
                sheet.read_text().replace("\n", "\r\n").encode(encoding)
            )
            self.assertEqual(self.output(CHECK, "saved"), self.output(CHECK, sheet))


if __name__ == "__main__":
    unittest.main()
