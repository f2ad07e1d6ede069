#include "hosts/arena/command_line.h"

#include "hosts/arena/carrier.h"
#include "hosts/arena/model_draw.h"
#include "hosts/arena/rival_flags.h"
#include "hosts/common/flags.h"
#include "hosts/elevation/elevation_files.h"

namespace sortie::arena {
namespace {

using hosts::Within;

template <class Value>
CLI::Option* AddChoice(CLI::App& command, const std::string& flag,
                       const std::map<std::string, Value>& choices,
                       const std::function<void(const Value&)>& set, const std::string& help) {
  return command
      .add_option_function<std::string>(
          flag, [=](const std::string& name) { set(choices.at(name)); }, help)
      ->check(CLI::IsMember(choices));
}

void AddLevelFlags(CLI::App& command, CommandLine& line) {
  command
      .add_option("--level", line.level,
                  "An OBJ, glTF, STL or PLY file, or for fighters a PNG height map; default: "
                  "a city made from the seed, or flat ground for fighters")
      ->type_name("FILE");
  command
      .add_option("--ceiling", line.ceiling_m,
                  "Height of a solid ceiling, m; default: the level's top, or none for fighters")
      ->check(Within(-1e6, 1e6));
  AddChoice<UpAxis>(
      command, "--up-axis", {{"x", UpAxis::kX}, {"y", UpAxis::kY}, {"z", UpAxis::kZ}},
      [&](UpAxis up) { line.up = up; }, "Which way is up in the file; default: y for glTF, else z")
      ->needs("--level");
  command.add_option("--scale", line.scale, "Metres to the file's unit")
      ->check(Within(1e-6, 1e6))
      ->capture_default_str()
      ->needs("--level");
}

void AddTraceFlag(CLI::App& command, CommandLine& line) {
  command.add_option("--trace", line.trace, "Write ten rows a second for each aircraft, as CSV")
      ->type_name("FILE");
}

void AddMapFlags(CLI::App& command, CommandLine& line) {
  command.add_option("--map-size-m", line.map.size_m, "The longer side of a height map")
      ->check(Within(100, 1e6))
      ->capture_default_str();
  command
      .add_option_function<std::vector<double>>(
          "--map-heights-m",
          [&](const std::vector<double>& heights_m) {
            if (heights_m[0] > heights_m[1])
              throw CLI::ValidationError("--map-heights-m", "give the lower height first");
            line.map.black_m = heights_m[0];
            line.map.white_m = heights_m[1];
          },
          "The heights of black and of white in a height map")
      ->delimiter(',')
      ->expected(2)
      ->check(Within(-5000, 20'000))
      ->type_name("LOW,HIGH")
      ->default_str("454,4810");
}

void AddAirFlags(CLI::App& command, CommandLine& line) {
  AddMapFlags(command, line);
  command
      .add_option("--start-height-m", line.start_height_m,
                  "Of fighters, above the highest ground within 2 km; default: 300 over a level, "
                  "else 2000")
      ->check(Within(20, 15'000));
  command
      .add_option_function<double>(
          "--wind-mps",
          [&](double mps) {
            line.game.match.wind = {mps, 0, 0};
          },
          "A steady wind towards +X, for aircraft and rotorcraft")
      ->check(Within(-100, 100))
      ->default_str("0");
}

// Refuses flags that do not go with the vehicle or with the kind of level.
void CheckCombination(const CLI::App& command, const CommandLine& line) {
  const auto refuse = [&](std::initializer_list<const char*> flags, const char* why) {
    for (const char* flag : flags) {
      const CLI::Option* option = command.get_option_no_throw(flag);
      if (option != nullptr && option->count() > 0) throw CLI::ValidationError(flag, why);
    }
  };
  if (line.rules == CommandLine::Rules::kFleetAction ||
      line.rules == CommandLine::Rules::kDocking) {
    if (line.game.ship.airframe || line.game.ship.planar ||
        (line.game.ship.rotor && line.rules == CommandLine::Rules::kFleetAction))
      refuse({"--vehicle"}, "this game is for hover ships; leave it out");
    if (line.game.match.whiskers)
      refuse({"--senses"}, "whiskers do not feel what moves; leave it out");
  }
  if (line.rules != CommandLine::Rules::kMission && !line.game.ship.airframe) {
    if (line.rules == CommandLine::Rules::kDives)
      refuse({"--vehicle"}, "this game is for aircraft; use fighter or jet");
    if (!line.game.ship.rotor)
      refuse({"--wind-mps"}, "it is only for aircraft and rotorcraft; add --vehicle fighter");
    refuse({"--start-height-m", "--rival", "--start", "--trace"},
           "it is only for aircraft; add --vehicle fighter");
    if (IsHeightMap(line.level))
      refuse({"--level"}, "a height map is only for aircraft; add --vehicle fighter");
    if (line.game.ship.rotor) refuse({"--model"}, "a rotorcraft draws its own; leave it out");
  } else if (line.game.model != "ideal") {
    refuse({"--model"}, "it is for hover and planar ships; leave out --vehicle");
  } else if (line.rules == CommandLine::Rules::kGunnery ||
             line.rules == CommandLine::Rules::kGates) {
    refuse({"--vehicle"}, "this game is for hover and planar ships; try duel");
  } else if (line.rules == CommandLine::Rules::kMissileTrial) {
    refuse({"--vehicle"}, "this game is for hover and planar ships; try duel --missiles 4");
  } else if (line.game.rocks) {
    refuse({"--vehicle"}, "aircraft cannot fly in the asteroid field; use hover or planar");
  }
  if (line.game.rival)
    refuse({"--level", "--ceiling"}, "a rival flies only over flat ground, in open sky");
  if (hosts::IsElevationFile(line.level)) {
    refuse({"--up-axis", "--scale", "--map-size-m", "--map-heights-m"},
           "an elevation file gives its own size and heights; leave it out");
  } else if (IsHeightMap(line.level)) {
    refuse({"--up-axis", "--scale"},
           "it is for meshes; size a height map with --map-size-m and --map-heights-m");
  } else {
    refuse({"--map-size-m", "--map-heights-m"}, "it needs a height map; add --level FILE.png");
  }
}

void AddVehicleFlag(CLI::App& command, Game& game) {
  AddChoice<ShipSpec>(
      command, "--vehicle",
      {{"hover", ShipSpec()},
       {"planar", ShipSpec::Planar()},
       {"fighter", ShipSpec::Fighter()},
       {"jet", ShipSpec::Jet()},
       {"multirotor", Multirotor(8)},
       {"helicopter", Helicopter()}},
      [&](const ShipSpec& ship) { game.ship = ship; }, "The reference ship to fly")
      ->default_str(game.ship.airframe ? "jet" : "hover");
  command
      .add_option("--model", game.model,
                  "How the game moves the ship; each run draws its parameters from the seed")
      ->check(CLI::IsMember(ModelNames()))
      ->capture_default_str();
}

void AddPilotFlags(CLI::App& command, Game& game) {
  hosts::AddSkillFlag(command, game.skills);
  AddChoice<Axes>(
      command, "--axes",
      {{"zup", Axes::ZUp()},
       {"unity", Axes::Unity()},
       {"unreal", Axes::Unreal()},
       {"godot", Axes::Godot()},
       {"ned", Axes::Ned()}},
      [&](const Axes& axes) { game.match.engine = EngineAxes(axes); },
      "The coordinates to speak to the server in")
      ->default_str("zup");
  AddChoice<bool>(
      command, "--senses", {{"geometry", false}, {"whiskers", true}},
      [&](bool whiskers) { game.match.whiskers = whiskers; },
      "Whether the pilots are sent the level, or only feel it with rays")
      ->default_str("geometry");
  command.add_option("--hz", game.hz, "Ticks a second")
      ->check(Within(2, 1000))
      ->capture_default_str();
  command
      .add_option_function<double>(
          "--delay-ms", [&](double ms) { game.match.delay_s = ms / 1000; },
          "Commands take effect this much later")
      ->check(Within(0, 1000))
      ->default_str("0");
  command
      .add_option("--thrust-scale", game.thrust_scale,
                  "True forces and torques against the declared")
      ->check(Within(0.01, 100))
      ->capture_default_str();
}

void AddRunFlags(CLI::App& command, CommandLine& line) {
  command.add_option("--runs", line.runs, "Runs to fly, side by side")
      ->check(Within(1, 100'000))
      ->capture_default_str();
  command.add_option("--seconds", line.game.seconds, "The longest that a run lasts")
      ->check(Within(0.1, 86'400))
      ->capture_default_str();
  command
      .add_option("--seed", line.game.match.seed,
                  "Decides the starts, the goals and the pilots' luck")
      ->check(Within(0, 1.8e19))
      ->capture_default_str();
}

CLI::App& AddMission(CLI::App& app, CommandLine& line) {
  CLI::App& command =
      *app.add_subcommand("mission", "Flights, airfields and ground forces, from a mission file");
  command.add_option("FILE", line.mission, "The mission, in JSON")->required();
  AddRunFlags(command, line);
  AddLevelFlags(command, line);
  command.remove_option(command.get_option("--ceiling"));
  command.get_option("--level")->description(
      "An OBJ, glTF, STL or PLY file, or a PNG height map, in place of the mission's level");
  AddMapFlags(command, line);
  AddPilotFlags(command, line.game);
  command.get_option("--seconds")->default_str("the mission's");
  command.get_option("--skill")
      ->description(
          "easy, medium, hard, ace, a number from 0 to 1 or a doctrine file, for team 1 and for "
          "the others")
      ->default_str("the mission's");
  AddTraceFlag(command, line);
  hosts::AddOutputFlags(command, line.server, line.record, line.json);
  hosts::AddAccessFlags(command, line.game.match.access);
  command.callback([&command, &line] {
    line.has_seconds = command.count("--seconds") > 0;
    line.has_skill = command.count("--skill") > 0;
  });
  return command;
}

CLI::App& AddPlay(CLI::App& app, CommandLine& line) {
  CLI::App& command =
      *app.add_subcommand("play", "Fly one ship of a battle yourself, in a browser");
  command.add_option("--seed", line.game.match.seed, "Decides the first battle's level and starts")
      ->check(Within(0, 1.8e19))
      ->capture_default_str();
  command.add_flag("--no-browser{false}", line.opens_browser, "Only print the address to open");
  return command;
}

CLI::App& AddGame(CLI::App& app, const std::string& name, const std::string& help,
                  CommandLine& line) {
  CLI::App& command = *app.add_subcommand(name, help);
  const bool fight = line.rules == CommandLine::Rules::kFight;
  if (name == "carrier") {
    command.add_option("--ships", line.game.ships, "Ships in each carrier")
        ->check(Within(1, kCarrierBays))
        ->capture_default_str();
  } else if (name == "gates") {
    command.add_flag("--timed", line.game.is_timed, "Keep to a timetable, instead of racing");
  } else if (name != "duel" && name != "missiles" && name != "dives" && name != "docking") {
    command.add_option("--ships", line.game.ships, fight ? "Ships a side" : "Ships with pilots")
        ->check(Within(1, 2000))
        ->capture_default_str();
  }
  AddRunFlags(command, line);
  if (name == "battle") {
    command
        .add_option_function<std::vector<int>>(
            "--squads",
            [&](const std::vector<int>& sizes) {
              line.game.squad_sizes = {sizes.front(), sizes.back()};
            },
            "Ships to a squad, for each side; with 1, each fights alone")
        ->delimiter(',')
        ->expected(1, 2)
        ->check(Within(1, 32))
        ->type_name("A[,B]")
        ->default_str("4");
  }
  if (fight || name == "race") {
    AddLevelFlags(command, line);
    AddAirFlags(command, line);
  }
  if (fight) {
    command.add_flag("--rocks", line.game.rocks, "Fight in the asteroid field, instead of a level")
        ->excludes("--level", "--ceiling");
    command
        .add_option("--missiles", line.missiles,
                    "Homing missiles for each ship, and as many flares")
        ->check(Within(0, 10'000))
        ->capture_default_str();
  }
  if (name == "duel" || name == "battle") AddTraceFlag(command, line);
  if (name == "duel") AddRivalFlags(command, line.game.rival, line.game.starts_on_tail);
  AddVehicleFlag(command, line.game);
  AddPilotFlags(command, line.game);
  hosts::AddOutputFlags(command, line.server, line.record, line.json);
  hosts::AddAccessFlags(command, line.game.match.access);
  return command;
}

}  // namespace

std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv) {
  CLI::App app("A game server whose ships are flown by Sortie's pilots.", "sortie-arena");
  app.set_version_flag("--version", SORTIE_VERSION);
  app.require_subcommand(0, 1);
  CommandLine duel{.game = {.match = {.seed = 1}}};
  CommandLine battle = duel;
  battle.game.ships = 4;
  CommandLine race = duel;
  race.rules = CommandLine::Rules::kRace;
  race.game.ships = 16;
  CommandLine asteroids = race;
  asteroids.game.rocks = true;
  CommandLine missiles = duel;
  missiles.rules = CommandLine::Rules::kMissileTrial;
  missiles.runs = 100;
  CommandLine gunnery = battle;
  gunnery.rules = CommandLine::Rules::kGunnery;
  gunnery.game.seconds = 60;
  CommandLine dives = missiles;
  dives.rules = CommandLine::Rules::kDives;
  dives.game.ship = ShipSpec::Jet();
  CommandLine carrier = duel;
  carrier.rules = CommandLine::Rules::kFleetAction;
  carrier.game.ships = 9;
  carrier.game.seconds = 300;
  CommandLine docking = missiles;
  docking.rules = CommandLine::Rules::kDocking;
  CommandLine gates = duel;
  gates.rules = CommandLine::Rules::kGates;
  gates.runs = 10;
  gates.game.seconds = 300;
  CommandLine mission = duel;
  mission.rules = CommandLine::Rules::kMission;
  CommandLine play = duel;
  play.rules = CommandLine::Rules::kPlay;
  const std::array<std::pair<const CLI::App*, const CommandLine*>, 12> games = {{
      {&AddGame(app, "duel", "One ship against one", duel), &duel},
      {&AddGame(app, "battle", "Two sides of several ships", battle), &battle},
      {&AddGame(app, "race", "Each ship flies to one random goal after another", race), &race},
      {&AddGame(app, "asteroids", "A race through drifting rocks", asteroids), &asteroids},
      {&AddGame(app, "missiles",
                "One homing missile a run, against a pilot and against a ship that only flees",
                missiles),
       &missiles},
      {&AddGame(app, "gunnery", "Each ship shoots at a weaving target, in open space", gunnery),
       &gunnery},
      {&AddGame(app, "dives", "A pilot takes over an aircraft that is diving at the ground", dives),
       &dives},
      {&AddGame(app, "carrier", "Two carriers under way launch their ships at each other", carrier),
       &carrier},
      {&AddGame(app, "docking", "A ship docks on a carrier under way, or on a rolling station",
                docking),
       &docking},
      {&AddGame(app, "gates", "A ship races through twelve gates", gates), &gates},
      {&AddMission(app, mission), &mission},
      {&AddPlay(app, play), &play},
  }};
  try {
    app.parse(argc, argv);
    for (const auto& [command, line] : games) {
      if (command->parsed()) CheckCombination(*command, *line);
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  for (const auto& [command, line] : games) {
    if (command->parsed()) return *line;
  }
  std::cerr << "sortie-arena: choose a game: duel, battle, race, asteroids, missiles, gunnery, "
               "dives, carrier, docking, gates, mission or play. "
               "Run with --help for more.\n";
  return 2;
}

}  // namespace sortie::arena
