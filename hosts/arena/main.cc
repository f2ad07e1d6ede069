#include <iostream>
#include <nlohmann/json.hpp>

#include "hosts/arena/city.h"
#include "hosts/arena/command_line.h"
#include "hosts/arena/mission_file.h"
#include "hosts/arena/mission_report.h"
#include "hosts/arena/model_draw.h"
#include "hosts/arena/trace.h"
#include "hosts/common/private_server.h"
#include "hosts/common/recordings.h"
#include "hosts/common/report.h"
#include "hosts/elevation/elevation_files.h"
#include "hosts/play/play.h"

namespace sortie::arena {
namespace {

using Json = nlohmann::ordered_json;
using Rules = CommandLine::Rules;

template <size_t kSize>
Json Named(const std::array<const char*, kSize>& names, const std::array<int, kSize>& counts) {
  Json object;
  for (size_t i = 0; i < kSize; ++i) object[names[i]] = counts[i];
  return object;
}

Json Report(const CommandLine& line, const Figures& total) {
  Json report = {{"runs", line.runs}};
  switch (line.rules) {
    case Rules::kRace:
      report.update({{"arrived", total.arrived}, {"timed_out", total.timed_out}});
      break;
    case Rules::kFight:
      report.update({{"decided", total.decided},
                     {"wins", total.wins},
                     {"losses", total.losses},
                     {"shots", total.shots},
                     {"hits", total.hits},
                     {"friendly_hits", total.friendly_hits},
                     {"on_target_share", total.on_target_s / total.ship_s}});
      break;
    case Rules::kMissileTrial:
      report["missile_hits_when_fleeing"] = total.hits_on_fleeing;
      break;
    case Rules::kGunnery:
      report.update({{"shots", total.shots},
                     {"hits", total.hits},
                     {"hits_per_gunner_minute",
                      60 * total.hits / (line.game.seconds * line.game.ships * line.runs)}});
      break;
    case Rules::kDives:
      report["slowest_pull_s"] = total.slowest_pull_s;
      break;
    case Rules::kFleetAction:
      report.update({{"decided", total.decided},
                     {"wins", total.wins},
                     {"friendly_hits", total.friendly_hits},
                     {"collisions_per_ship_minute", total.ship_collisions / (total.ship_s / 60)}});
      break;
    case Rules::kDocking:
    case Rules::kGates:
    case Rules::kPlay:
    case Rules::kMission:  // It has a report of its own.
      break;
  }
  for (const auto& [key, value] : total.sums)
    report[key] = key.ends_with("_s") ? Json(value) : Json(std::llround(value));
  report.update(total.worsts);
  if (line.rules == Rules::kMissileTrial || line.missiles > 0)
    report.update({{"missiles", total.missiles}, {"missile_hits", total.missile_hits}});
  if (line.game.ship.airframe) {
    report.update({{"aircraft", total.aircraft},
                   {"crashes", total.crashes},
                   {"undamaged_crashes", total.undamaged_crashes},
                   {"departures", total.departures},
                   {"max_g", total.max_g},
                   {"over_6_g_share", total.high_g_s / total.piloted_s},
                   {"rudder_on_stop_share", total.rudder_stop_s / total.piloted_s},
                   {"maneuver_changes_per_s", total.maneuver_changes / total.piloted_s},
                   {"maneuvers", total.maneuver_s}});
  }
  if (line.game.rival) report["rival_crashes"] = total.rival_crashes;
  if (line.game.rocks) report["rock_hits_per_ship_minute"] = total.rock_hits / (total.ship_s / 60);
  report.update({{"ship_minutes", total.ship_s / 60},
                 {"mean_speed_mps", total.distance_m / total.ship_s},
                 {"stalled_share", total.stalled_s / total.ship_s},
                 {"ship_collisions", total.ship_collisions},
                 {"wall_hits_per_ship_minute", total.wall_hits / (total.ship_s / 60)},
                 {"wall_hits_by_side", Named(Figures::kSides, total.wall_hits_by_side)},
                 {"wall_hits_by_speed", Named(Figures::kSpeeds, total.wall_hits_by_speed)},
                 {"problems", total.problems}});
  if (const ShipSpec ship = ShipFor(line.game, 0); ship.model && line.runs == 1) {
    report.update({{"model", DescribeModel(ship)},
                   {"strafes", ship.sideways_mps2 > 0},
                   {"least_speed_mps", ship.model->least_speed_mps}});
  }
  return report;
}

Scenery MakeLevel(const CommandLine& line) {
  const bool built_in = line.level.empty();
  Scenery level =
      built_in ? GenerateCity(line.game.match.seed) : LoadLevel(line.level, line.up, line.scale);
  level.Enclose(built_in ? line.ceiling_m.value_or(kCityCeilingM) : line.ceiling_m);
  return level;
}

Scenery LoadCountry(const Mission::Level& level) {
  if (level.file.empty()) return {};
  if (hosts::IsElevationFile(level.file)) return hosts::ElevationFiles({level.file}).AsLevel();
  return IsHeightMap(level.file) ? LoadHeightMap(level.file, level.map)
                                 : LoadLevel(level.file, level.up, level.scale);
}

void SetUpAirspace(const CommandLine& line, Game& game) {
  Scenery level = LoadCountry({line.level, line.up, line.scale, line.map});
  const double height_m = line.start_height_m.value_or(line.level.empty() ? 2000 : 300);
  game.airspace = std::make_shared<const Airspace>(level, height_m, line.ceiling_m);
  level.AddOpenGround(game.airspace->floor_m(), line.ceiling_m);
  game.stage = std::make_shared<const Stage>(std::move(level));
}

Game SetUp(const CommandLine& line) {
  constexpr double kPlaneHeightM = 5;  // Above the level's floor.
  Game game = line.game;
  if (line.missiles > 0) {
    game.ship.weapons.push_back(WeaponSpec::Launcher(line.missiles));
    game.ship.weapons.back().inherits_velocity = game.ship.airframe.has_value();
    game.ship.weapons.push_back(WeaponSpec::Flares(line.missiles));
  }
  if (game.ship.airframe) {
    SetUpAirspace(line, game);
    return game;
  }
  if (game.rocks || (line.rules != Rules::kFight && line.rules != Rules::kRace)) {
    game.stage = std::make_shared<const Stage>(Scenery());
    game.streets = std::make_shared<const Streets>(FieldSpots(game.ship.planar, game.match.seed));
    return game;
  }
  game.stage = std::make_shared<const Stage>(MakeLevel(line));
  const Scenery& level = game.stage->scenery();
  if (game.ship.planar) {
    const Box inside = level.flyable.value_or(level.MeshBounds());
    const double height_m =
        std::min(inside.low.z() + kPlaneHeightM, (inside.low.z() + inside.high.z()) / 2);
    game.streets = std::make_shared<const Streets>(level, game.ship.size_m, height_m);
  } else {
    game.streets = std::make_shared<const Streets>(level, game.ship.size_m);
  }
  return game;
}

// Flies the runs side by side on the server that the flags ask for, and keeps their recordings.
// Returns false if one of those is not whole.
bool FlyRuns(const CommandLine& line, Game& game,
             const std::function<const Result&(int run, hosts::RunControl&)>& fly) {
  std::optional<hosts::Recordings> recordings;
  std::vector<std::string> server_flags;
  const int flights = line.runs * (line.rules == Rules::kMissileTrial ? 2 : 1);
  if (!line.record.empty()) server_flags = recordings.emplace(line.record, flights).ServerFlags();
  std::optional<hosts::PrivateServer> server;
  game.match.address = line.server.empty() ? server.emplace(server_flags).address() : line.server;

  std::vector<std::vector<std::string>> names(line.runs);
  hosts::RunSideBySide(line.runs, [&](int run, hosts::RunControl& control) {
    names[run] = fly(run, control).recordings;
  });
  server.reset();
  std::vector<std::string> all;
  for (const std::vector<std::string>& of_run : names)
    all.insert(all.end(), of_run.begin(), of_run.end());
  return !recordings || recordings->Keep(all);
}

bool PlayGame(const CommandLine& line) {
  Game game = SetUp(line);
  game.traces = !line.trace.empty();
  TraceFile trace(line.trace);
  std::vector<Result> runs(line.runs);
  const bool kept = FlyRuns(line, game, [&](int run, hosts::RunControl& control) -> const Result& {
    return runs[run] = std::array{Fight, Race,        MissileTrial, Gunnery,
                                  Dives, FleetAction, Docking,      Gates}[static_cast<size_t>(
               line.rules)](game, run, control);
  });
  Figures total;
  for (const Result& run : runs) {
    total += run.figures;
    trace.Write(run.trace);
  }
  hosts::PrintReport(Report(line, total), line.json, std::cout);
  return kept;
}

bool PlayMission(const CommandLine& line) {
  Mission mission = LoadMission(line.mission);
  if (!line.level.empty()) mission.level = {line.level, line.up, line.scale, line.map};
  Game game = line.game;
  if (!line.has_seconds) game.seconds = mission.seconds;
  game.stage = std::make_shared<const Stage>(MissionScenery(LoadCountry(mission.level)));
  const MissionOptions options{.overrides_skills = line.has_skill, .traces = !line.trace.empty()};
  TraceFile trace(line.trace);

  std::vector<MissionResult> runs(line.runs);
  const bool kept = FlyRuns(line, game, [&](int run, hosts::RunControl& control) -> const Result& {
    runs[run] = FlyMission(mission, game, options, run, control);
    return runs[run].result;
  });
  for (const MissionResult& run : runs) trace.Write(run.result.trace);
  PrintMission(mission, runs, line.json, std::cout, std::cerr);
  return kept;
}

bool Play(const CommandLine& line) {
  if (line.rules == Rules::kPlay) {
    HostPlayer(line.game, line.opens_browser,
               [](const Game& game) { return SetUp({.game = game}); });
    return true;
  }
  if (!line.record.empty() && !line.server.empty()) {
    throw std::runtime_error(
        "--record needs a private server; to record on another, start it with --record-dir");
  }
  return (line.rules == Rules::kMission ? PlayMission : PlayGame)(line);
}

}  // namespace
}  // namespace sortie::arena

int main(int argc, char** argv) {
  try {
    const auto parsed = sortie::arena::ParseCommandLine(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    return sortie::arena::Play(std::get<sortie::arena::CommandLine>(parsed)) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "sortie-arena: " << error.what() << '\n';
    return 1;
  }
}
