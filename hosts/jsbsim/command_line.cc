#include "hosts/jsbsim/command_line.h"

#include "absl/strings/str_cat.h"
#include "hosts/arena/rival_flags.h"
#include "hosts/common/flags.h"
#include "hosts/jsbsim/aircraft_flags.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

using hosts::Within;

// The flags that are not in the game's own units.
struct Numbers : AircraftFlags {
  std::optional<double> altitude_ft;
  double wind_kts = 0;
  double wind_from_deg = 270;
  double crosswind_kts = 10;
  double delay_ms = 0;
  double timeout_s = 20;
};

void AddAirFlags(CLI::App& command, Numbers& numbers) {
  command
      .add_option("--altitude-ft", numbers.altitude_ft,
                  "Height at the start; default: 10000, or 40 for each knot of --speed-kts if less")
      ->check(Within(50, 100'000));
  command.add_option("--wind-kts", numbers.wind_kts, "A steady wind")
      ->check(Within(0, 200))
      ->capture_default_str();
  command.add_option("--wind-from-deg", numbers.wind_from_deg, "Where it blows from")
      ->check(Within(0, 360))
      ->capture_default_str();
}

CLI::App& AddGame(CLI::App& app, const std::string& name, const std::string& help,
                  CommandLine& line, Numbers& numbers) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("--runs", line.runs, "Runs to fly, side by side")
      ->check(Within(1, 100'000))
      ->capture_default_str();
  command
      .add_option("--seed", line.game.seed, "Decides the starts, the course and the pilots' luck")
      ->check(Within(0, 1.8e19))
      ->capture_default_str();
  numbers.AddTo(command);
  command.add_flag("--rotorcraft", numbers.model.is_rotorcraft, "It is a helicopter");
  command
      .add_option("--stall-alpha-deg", line.game.stall_alpha_deg,
                  "Over a second above this angle of attack is a departure")
      ->check(Within(1, 180))
      ->capture_default_str();
  AddAirFlags(command, numbers);
  hosts::AddSkillFlag(command, line.game.skills);
  command
      .add_option("--delay-ms", numbers.delay_ms,
                  "Commands take effect this much later, to the nearest tick")
      ->check(Within(0, 1000))
      ->capture_default_str();
  command
      .add_option("--jsbsim", line.program.path,
                  "The JSBSim program; default: $SORTIE_JSBSIM, beside this one, or on PATH")
      ->type_name("PATH");
  command
      .add_option("--timeout-s", numbers.timeout_s, "Give up on a JSBSim that is silent this long")
      ->check(Within(0.1, 3600))
      ->capture_default_str();
  command.add_option("--trace", line.trace, "Write a CSV row for each aircraft on each tick")
      ->type_name("FILE");
  hosts::AddOutputFlags(command, line.server, line.record, line.json);
  hosts::AddAccessFlags(command, line.game.access);
  return command;
}

void AddFormationFlags(CLI::App& command, Game& game) {
  hosts::AddFormationFlag(command, game.formation);
  command
      .add_option("--spacing-m", game.spacing_m,
                  "Between neighbours; default: 40, or 2.5 spans if more")
      ->check(Within(1, 10'000));
}

void AddFerryFlags(CLI::App& command, CommandLine& line) {
  for (const auto& [flag, place] :
       {std::pair("--from", &line.game.from), {"--to", &line.game.to}}) {
    command
        .add_option_function<std::pair<double, double>>(
            flag,
            [flag = flag, place = place](const std::pair<double, double>& given) {
              if (!(std::abs(given.first) <= 89 && std::abs(given.second) <= 180))
                throw CLI::ValidationError(flag,
                                           "use degrees north, within 89, and east, within 180");
              *place = {given.first, given.second};
            },
            "Degrees north and east")
        ->delimiter(',')
        ->type_name("LAT,LON")
        ->default_str(absl::StrCat(place->x, ",", place->y));
  }
  command
      .add_option("--terrain", line.terrain,
                  "GeoTIFF, SRTM or DTED files, or folders of them; default: generated mountains")
      ->type_name("PATH");
}

// Slow aircraft have low ceilings, and need less room to recover.
double AltitudeOf(const Numbers& numbers) {
  constexpr double kFeetPerKnot = 40;
  return numbers.altitude_ft.value_or(std::min(10'000.0, kFeetPerKnot * *numbers.speed_kts)) *
         kFootM;
}

void Convert(const Numbers& numbers, CommandLine& line) {
  Game& game = line.game;
  numbers.Describe(game);
  line.model = numbers.model;
  game.altitude_m = AltitudeOf(numbers);
  game.wind = -Towards(numbers.wind_from_deg * kDegreeRad) * numbers.wind_kts * kKnotMps;
  game.delay_s = numbers.delay_ms / 1000;
  line.program.patience = std::chrono::milliseconds(std::lround(numbers.timeout_s * 1000));
}

}  // namespace

std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv) {
  CLI::App app("Flies JSBSim's aircraft with Sortie's pilots.", "sortie-jsbsim");
  app.set_version_flag("--version", SORTIE_VERSION);
  app.require_subcommand(0, 1);
  CommandLine line;
  Numbers numbers;
  AddGame(app, "course", "Eight waypoints, with reversals, climbs and dives", line, numbers);
  CLI::App& duel = AddGame(app, "duel", "One against one, with guns", line, numbers);
  duel.add_option("--seconds", line.game.seconds, "The longest that a run lasts")
      ->check(Within(0.1, 86'400))
      ->capture_default_str();
  arena::AddRivalFlags(duel, line.game.rival, line.game.starts_on_tail);
  CLI::App& formation =
      AddGame(app, "formation", "Three wingmen on a leader that the host flies", line, numbers);
  AddFormationFlags(formation, line.game);
  CLI::App& circuit =
      AddGame(app, "circuit", "From parking into the air, round a route, and back to parking", line,
              numbers);
  circuit
      .add_option("--crosswind-kts", numbers.crosswind_kts,
                  "The most, of a wind that is drawn for each run")
      ->check(Within(0, 200))
      ->excludes("--wind-kts")
      ->capture_default_str();
  circuit
      .add_option("--runway-m", line.game.runway_m,
                  "Its length; default: one that suits the stall speed")
      ->check(Within(100, 20'000));
  CLI::App& hover =
      AddGame(app, "hover", "A helicopter holds its place in a crosswind", line, numbers);
  CLI::App& ferry =
      AddGame(app, "ferry", "A long flight over mountains, on the round Earth", line, numbers);
  AddFerryFlags(ferry, line);
  try {
    app.parse(argc, argv);
    if (numbers.model.is_rotorcraft ? duel.parsed() || formation.parsed() || ferry.parsed()
                                    : hover.parsed())
      throw CLI::ValidationError("--rotorcraft",
                                 "hover needs it, and only course and circuit take it too");
    numbers.Complete();
    if (numbers.top_kts &&
        *numbers.top_kts < *numbers.speed_kts * std::sqrt(DensityRatio(AltitudeOf(numbers))))
      throw CLI::ValidationError("--top-kts",
                                 "the aircraft would start above it; lower --speed-kts");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << "sortie-jsbsim: choose a game: course, duel, formation, circuit, ferry or hover. "
                 "Run with --help for more.\n";
    return 2;
  }
  if (duel.parsed()) line.rules = CommandLine::Rules::kDuel;
  if (formation.parsed()) line.rules = CommandLine::Rules::kFormation;
  if (hover.parsed()) line.rules = CommandLine::Rules::kHover;
  if (ferry.parsed()) line.rules = CommandLine::Rules::kFerry;
  if (circuit.parsed()) {
    line.rules = CommandLine::Rules::kCircuit;
    line.game.lands = true;
    if (circuit.count("--wind-kts") == 0)
      line.game.crosswind_mps = numbers.crosswind_kts * kKnotMps;
  }
  Convert(numbers, line);
  return line;
}

}  // namespace sortie::jsbsim
