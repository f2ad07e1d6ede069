#include "hosts/jsbsim/command_line.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hosts/arena/rival_flags.h"
#include "hosts/common/flags.h"
#include "hosts/jsbsim/shrike.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

using hosts::Within;

// The flags that are not in the game's own units.
struct Numbers {
  std::optional<double> speed_kts;
  std::optional<double> stall_kts;
  std::optional<double> cruise_kts;
  std::optional<double> top_kts;
  std::optional<double> max_g;
  std::optional<double> altitude_ft;
  double wind_kts = 0;
  double wind_from_deg = 270;
  double crosswind_kts = 10;
  double delay_ms = 0;
  double timeout_s = 20;
};

Setting ReadSetting(const std::string& text) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
  Setting setting{parts.first};
  const bool named = !setting.property.empty() && std::ranges::all_of(parts.first, [](char c) {
    return absl::ascii_isgraph(c);
  });
  if (!named || !absl::SimpleAtod(parts.second, &setting.value) || !std::isfinite(setting.value))
    throw CLI::ValidationError("--set", "\"" + text + "\" is not PROPERTY=NUMBER");
  return setting;
}

void AddAircraftFlags(CLI::App& command, CommandLine& line, Numbers& numbers) {
  command.add_option("--root", line.model.root, "The folder that holds aircraft/ and engine/")
      ->type_name("DIR");
  command
      .add_option("--aircraft", line.model.name,
                  "An aircraft in the root; default: shrike, the built-in fighter")
      ->type_name("NAME");
  command.add_option("--speed-kts", numbers.speed_kts, "True airspeed at the start")
      ->check(Within(5, 2000));
  command.add_option("--stall-kts", numbers.stall_kts, "Indicated, with gear and flaps up")
      ->check(Within(2, 1000));
  command
      .add_option("--cruise-kts", numbers.cruise_kts,
                  "Indicated; default: from --stall-kts and --max-g")
      ->check(Within(3, 2000));
  command
      .add_option("--top-kts", numbers.top_kts,
                  "Indicated, never to be exceeded; default: from --stall-kts and --max-g")
      ->check(Within(3, 4000));
  command.add_option("--max-g", numbers.max_g, "The most that the pilots may pull")
      ->check(Within(1.5, 100));
  command
      .add_option_function<std::vector<std::string>>(
          "--set",
          [&](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) line.model.settings.push_back(ReadSetting(text));
          },
          "JSBSim properties to set at the start, in place of the bridge's own choices")
      ->delimiter(',')
      ->type_name("PROPERTY=VALUE,...");
  command
      .add_option("--stall-alpha-deg", line.game.stall_alpha_deg,
                  "Over a second above this angle of attack is a departure")
      ->check(Within(1, 180))
      ->capture_default_str();
}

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
  AddAircraftFlags(command, line, numbers);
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
  static const std::map<std::string, Formation> kFormations = {
      {"wedge", Formation::kWedge},
      {"line_abreast", Formation::kLineAbreast},
      {"trail", Formation::kTrail},
      {"echelon", Formation::kEchelon},
      {"finger_four", Formation::kFingerFour}};
  command
      .add_option_function<std::string>(
          "--formation", [&](const std::string& name) { game.formation = kFormations.at(name); },
          "The formation to hold")
      ->check(CLI::IsMember(kFormations))
      ->default_str("wedge");
  command
      .add_option("--spacing-m", game.spacing_m,
                  "Between neighbours; default: 40, or 2.5 spans if more")
      ->check(Within(1, 10'000));
}

// Slow aircraft have low ceilings, and need less room to recover.
double AltitudeOf(const Numbers& numbers) {
  constexpr double kFeetPerKnot = 40;
  return numbers.altitude_ft.value_or(std::min(10'000.0, kFeetPerKnot * *numbers.speed_kts)) *
         kFootM;
}

void ChooseAircraft(Model& model, Numbers& numbers) {
  if (model.root.empty() && (model.name.empty() || model.name == shrike::kName)) {
    model.name = shrike::kName;
    numbers.speed_kts = numbers.speed_kts.value_or(shrike::kSpeedKts);
    numbers.stall_kts = numbers.stall_kts.value_or(shrike::kStallKts);
    numbers.max_g = numbers.max_g.value_or(shrike::kMaxG);
  }
  if (model.name.empty())
    throw CLI::ValidationError("--root", "say which of its aircraft to fly, with --aircraft NAME");
  const std::string flag = "--aircraft " + model.name;
  if (model.root.empty() && model.name != shrike::kName)
    throw CLI::ValidationError(flag, "say which JSBSim root it is in, with --root DIR");
  if (!numbers.speed_kts || !numbers.stall_kts || !numbers.max_g) {
    throw CLI::ValidationError(
        flag, "give all of --speed-kts (at the start), --stall-kts and --max-g for it");
  }
  if (*numbers.speed_kts <= *numbers.stall_kts)
    throw CLI::ValidationError("--speed-kts", "it must be above --stall-kts");
  if (numbers.top_kts && *numbers.top_kts <= 1.5 * *numbers.stall_kts)
    throw CLI::ValidationError("--top-kts", "it must be over 1.5 times --stall-kts");
  if (numbers.top_kts &&
      *numbers.top_kts < *numbers.speed_kts * std::sqrt(DensityRatio(AltitudeOf(numbers))))
    throw CLI::ValidationError("--top-kts", "the aircraft would start above it; lower --speed-kts");
  if (numbers.cruise_kts && *numbers.cruise_kts <= 1.2 * *numbers.stall_kts)
    throw CLI::ValidationError("--cruise-kts", "it must be over 1.2 times --stall-kts");
  if (numbers.cruise_kts && numbers.top_kts && *numbers.cruise_kts > *numbers.top_kts)
    throw CLI::ValidationError("--cruise-kts", "it must not be above --top-kts");
}

void Convert(const Numbers& numbers, CommandLine& line) {
  Game& game = line.game;
  game.speed_mps = *numbers.speed_kts * kKnotMps;
  game.stall_mps = *numbers.stall_kts * kKnotMps;
  if (numbers.cruise_kts) game.cruise_mps = *numbers.cruise_kts * kKnotMps;
  if (numbers.top_kts) game.top_mps = *numbers.top_kts * kKnotMps;
  game.max_g = *numbers.max_g;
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
  try {
    app.parse(argc, argv);
    ChooseAircraft(line.model, numbers);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << "sortie-jsbsim: choose a game: course, duel, formation or circuit. "
                 "Run with --help for more.\n";
    return 2;
  }
  if (duel.parsed()) line.rules = CommandLine::Rules::kDuel;
  if (formation.parsed()) line.rules = CommandLine::Rules::kFormation;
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
