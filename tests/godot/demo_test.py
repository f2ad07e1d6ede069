"""The demo flies itself, laid out as a release is. In lockstep, no figure depends on the clock."""

import shutil
import tempfile
import unittest
from pathlib import Path

from godot_support import PHYSICS_ENGINES, SCRIPTS, SOURCE, add_programs, use_physics
from godot_support import Game, Project, Trouble


class Demo(unittest.TestCase):
    project: Project

    @classmethod
    def setUpClass(cls) -> None:
        cls.project = Project(SOURCE, Path(cls.enterClassContext(tempfile.TemporaryDirectory())))
        add_programs(cls.project)
        cls.project.open()

    def test_eight_against_eight_keep_off_the_walls_and_outlive_their_server(self) -> None:
        for engine in PHYSICS_ENGINES:
            use_physics(self.project, engine)
            figures = self.project.game.trial("--lockstep", "--seconds=120", "--kill-at=60")
            with self.subTest(engine, figures=figures):
                self.assertLessEqual(figures["wall_hits_per_ship_minute"], 0.1)
                self.assertGreater(figures["mean_speed_mps"], 15)
                self.assertGreater(figures["hits_after_kill"], figures["hits"] / 4)
                self.assertEqual((figures["breaks"], figures["problems"]), (1, 0))

    def test_the_drone_flies_its_beat_through_a_fight(self) -> None:
        for engine in PHYSICS_ENGINES:
            use_physics(self.project, engine)
            figures = self.project.game.trial("--lockstep", "--seconds=50", "--ships=2", "--drone")
            with self.subTest(engine, figures=figures):
                self.assertGreater(figures["drone_metres"], 550)
                self.assertEqual((figures["drone_contacts"], figures["problems"]), (0, 0))

    def test_walls_that_pilots_are_not_told_of_are_counted(self) -> None:
        scene = self.project.folder / "demo/dogfight.tscn"
        text = scene.read_text()
        self.addCleanup(scene.write_text, text)
        scene.write_text(text.replace("solid_layers = 1", "solid_layers = 0"))
        figures = self.project.game.trial("--lockstep", "--seconds=10")
        self.assertGreater(figures["wall_hits_per_ship_minute"], 1)

    def test_a_flight_in_lockstep_repeats(self) -> None:
        flights = [self.project.game.trial("--lockstep", "--seconds=10") for _ in range(2)]
        self.assertEqual(flights[0]["metres"], flights[1]["metres"])

    def test_an_exported_game_has_a_server_that_ends_with_it(self) -> None:
        try:
            self.project.template()
        except Trouble as lack:
            self.skipTest(str(lack))
        game = self.project.export()
        self.assertGreater(game.trial("--lockstep", "--seconds=15")["hits"], 0)
        self.assertEqual(game.servers_left_after_a_crash(), 0)
        (Path(game.command[0]).parent / "sortie-server").unlink()
        with self.assertRaisesRegex(Trouble, "sortie-server was not found; put it beside the game"):
            game.trial()

    def test_the_server_ends_with_a_game_whose_other_child_lives_on(self) -> None:
        script = str(SCRIPTS / "game_with_a_child.gd")
        game = Game([*self.project.game.command, "--script", script], self.project.environment)
        self.assertEqual(game.servers_left_after_a_crash(), 0)

    def test_a_server_that_cannot_start_is_reported(self) -> None:
        with self.assertRaisesRegex(Trouble, "sortie-server has stopped"):
            self.project.game.with_server(Path(shutil.which("false") or "")).trial()


if __name__ == "__main__":
    unittest.main()
