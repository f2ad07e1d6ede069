#include "hosts/flightgear/command_line.h"

#include "hosts/common/flags.h"

namespace sortie::flightgear {
namespace {

using hosts::Within;

constexpr int kMostInAFlight = 8;  // Each is a process.

const CLI::Validator kOneComputer(
    [](const std::string& address) {
      return address == "0.0.0.0" ? "give one computer's own address, which the other sends to"
                                  : "";
    },
    "");
const CLI::Validator kHoldsTerrain(
    [](const std::string& folder) {
      return CLI::ExistingDirectory(folder + "/Terrain").empty()
                 ? ""
                 : folder + " holds no Terrain/; name the folder that does";
    },
    "DIR");

void AddLinkFlags(CLI::App& app, CommandLine& line) {
  Link::Settings& link = line.link;
  app.add_option("--port", link.ports.frames, "The first of four UDP ports")
      ->check(Within(1024, 65'532))
      ->capture_default_str();
  app.add_option("--listen", link.ports.bridge,
                 "This computer's address, for a FlightGear on another")
      ->check(CLI::ValidIPV4 & kOneComputer)
      ->capture_default_str();
  app.add_option("--flightgear", link.ports.flightgear,
                 "The address of the computer that runs FlightGear")
      ->check(CLI::ValidIPV4 & kOneComputer)
      ->capture_default_str();
  app.add_option(
         "--data", line.data,
         "Where to write the files that FlightGear needs; default: ~/.cache/sortie/flightgear")
      ->type_name("DIR");
  app.add_option("--wait-s", link.start_within_s, "For FlightGear's first frame")
      ->check(Within(0.1, 86'400))
      ->capture_default_str();
  app.add_option("--quit-after-s", link.quit_after_s,
                 "FlightGear has quit once it is silent this long")
      ->check(Within(0.1, 3000))
      ->capture_default_str();
  app.add_option("--seconds", link.seconds, "End after this much of FlightGear's time")
      ->check(Within(0.1, 1e7));
}

void AddWorldFlags(CLI::App& app, CommandLine& line) {
  Setup& setup = line.setup;
  CLI::Option* scenery =
      app.add_option("--scenery", line.scenery,
                     "A folder that holds Terrain/; default: those that FlightGear names")
          ->check(kHoldsTerrain)
          ->allow_extra_args(false);
  app.add_option("--terrain", line.terrain,
                 "A GeoTIFF, SRTM or DTED file, or a folder of them, in place of the scenery")
      ->type_name("PATH")
      ->allow_extra_args(false)
      ->excludes(scenery);
  app.add_option("--friend-model", line.models[0],
                 "How the player's side looks: a path in FlightGear's data")
      ->type_name("PATH");
  app.add_option("--enemy-model", line.models[1], "And the other side")->type_name("PATH");
  app.add_option("--seed", setup.seed, "Decides where bandits come from, and the pilots' luck")
      ->check(Within(0, 1.8e19))
      ->capture_default_str();
  hosts::AddSkillFlag(app, setup.skills);
  app.add_option("--jsbsim", setup.jsbsim.path,
                 "The JSBSim program; default: $SORTIE_JSBSIM, beside this one, or on PATH")
      ->type_name("PATH");
  app.add_option("--trace", line.trace, "Write a CSV row for each aircraft in each frame")
      ->type_name("FILE");
  hosts::AddOutputFlags(app, line.server, line.record, line.json);
  hosts::AddAccessFlags(app, setup.access);
}

CLI::App& AddFlight(CLI::App& app, const std::string& name, const std::string& help, int usual,
                    Setup::Flight& flight) {
  CLI::App& command = *app.add_subcommand(name, help);
  flight.count = usual;
  command.add_option("--count", flight.count, "How many")
      ->check(Within(1, kMostInAFlight))
      ->capture_default_str();
  flight.aircraft.AddTo(command);
  command.callback([&flight] {
    // With none named, a built-in one is chosen later. This only finds faults in the figures.
    jsbsim::AircraftFlags(flight.aircraft).Complete();
  });
  return command;
}

CLI::App& AddAutopilot(CLI::App& app, CommandLine& line) {
  CLI::App& command = *app.add_subcommand("autopilot", "Fly the player's own aircraft");
  CLI::Option* file = command.add_option("FILE", line.orders,
                                         "Its orders; default: hold the course and the height");
  command.add_flag("--once", line.setup.ends_with_orders, "End when the last order has")
      ->needs(file);
  Setup::Figures& figures = line.setup.player;
  command
      .add_option("--stall-kts", figures.stall_kts, "Indicated, with gear and flaps as they are")
      ->check(Within(10, 1000));
  command.add_option("--cruise-kts", figures.cruise_kts, "Indicated")->check(Within(15, 2000));
  command.add_option("--top-kts", figures.top_kts, "Indicated, never to be exceeded")
      ->check(Within(20, 4000));
  command.add_option("--max-g", figures.max_g, "The most that it may pull")
      ->check(Within(1.5, 100));
  command.callback([&figures] {
    if (figures.stall_kts && figures.cruise_kts.value_or(1e9) < 1.4 * *figures.stall_kts)
      throw CLI::ValidationError("--cruise-kts", "it must be at least 1.4 times --stall-kts");
    if (figures.top_kts && *figures.top_kts < std::max(figures.cruise_kts.value_or(0),
                                                       1.6 * figures.stall_kts.value_or(0)))
      throw CLI::ValidationError("--top-kts",
                                 "it must be at least --cruise-kts, and 1.6 times --stall-kts");
  });
  return command;
}

}  // namespace

std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv) {
  CLI::App app(
      "Puts Sortie's pilots into a FlightGear that you start. The first three commands can be "
      "given together.",
      "sortie-flightgear");
  app.set_version_flag("--version", SORTIE_VERSION);
  app.fallthrough();
  CommandLine line;
  Setup& setup = line.setup;
  AddLinkFlags(app, line);
  AddWorldFlags(app, line);
  CLI::App& wingmen = AddFlight(app, "wingmen", "Aircraft that form on the player and take calls",
                                3, setup.wingmen);
  hosts::AddFormationFlag(wingmen, setup.formation);
  wingmen.add_option("--spacing-m", setup.spacing_m, "Between neighbours")
      ->check(Within(15, 10'000))
      ->capture_default_str();
  CLI::App& bandits =
      AddFlight(app, "bandits", "Aircraft that attack the player", 1, setup.bandits);
  bandits.add_option("--range-m", setup.range_m, "From the player, at the start")
      ->check(Within(500, 50'000))
      ->capture_default_str();
  CLI::App& autopilot = AddAutopilot(app, line);
  CLI::App& mission = *app.add_subcommand("mission", "Fly a mission file around the player");
  mission.add_option("FILE", line.mission, "As for sortie-arena mission")->required();
  mission.add_option("--team", setup.team, "The player's; 0 only watches")
      ->check(Within(0, 1000))
      ->capture_default_str();
  mission.excludes(&wingmen)->excludes(&bandits)->excludes(&autopilot);
  const CLI::App& flags = *app.add_subcommand(
      "flags", "Only write FlightGear's files, and print its flags, one to a line");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << "sortie-flightgear: choose wingmen, bandits, autopilot or mission. Run with "
                 "--help for more.\n";
    return 2;
  }
  if (!wingmen.parsed()) setup.wingmen.count = 0;
  if (!bandits.parsed()) setup.bandits.count = 0;
  setup.has_autopilot = autopilot.parsed();
  setup.has_skills = app.count("--skill") > 0;
  line.prints_flags_only = flags.parsed();
  return line;
}

}  // namespace sortie::flightgear
