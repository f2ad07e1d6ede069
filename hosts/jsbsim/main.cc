#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_join.h"
#include "hosts/common/private_server.h"
#include "hosts/common/recordings.h"
#include "hosts/common/report.h"
#include "hosts/elevation/elevation_files.h"
#include "hosts/jsbsim/command_line.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

using Json = nlohmann::ordered_json;
using Rules = CommandLine::Rules;

constexpr double kHighestPeakM = 2900;

Json Maneuvers(std::span<const std::map<std::string, double>> sides) {
  std::map<std::string, double> total;
  for (const auto& side : sides) {
    for (const auto& [name, seconds] : side) total[name] += seconds;
  }
  for (auto& [name, seconds] : total) seconds = std::round(seconds * 10) / 10;
  return total;
}

Json Report(const CommandLine& line, const Figures& total) {
  Json report = {{"runs", line.runs}};
  const std::span sides(total.maneuver_s);
  const auto samples = static_cast<double>(total.error_samples);
  switch (line.rules) {
    case Rules::kCourse:
      report.update(
          {{"waypoints", total.waypoints}, {"reached", total.reached}, {"seconds", total.seconds}});
      break;
    case Rules::kDuel:
      report.update({{"decided", total.decided},
                     {"wins", total.wins},
                     {"shots", total.shots},
                     {"hits", total.hits},
                     {"mean_seconds", total.seconds / line.runs},
                     {"maneuvers", Maneuvers(sides)}});
      report["rudder_on_stop_share"] = total.rudder_stop_s / std::max(total.stick_s, kTickS);
      if (line.game.rival) report["rival_crashes"] = total.rival_crashes;
      if (line.json) {
        report["maneuvers_by_side"] =
            Json::array({Maneuvers(sides.first(1)), Maneuvers(sides.last(1))});
      }
      break;
    case Rules::kHover:
      report["worst_error_m"] = total.worst_error_m;
      break;
    case Rules::kCircuit:
      if (line.model.is_rotorcraft) {
        report.update({{"took_off", total.took_off},
                       {"landed", total.landed},
                       {"parked", total.parked},
                       {"worst_sink_mps", total.worst_sink_mps},
                       {"worst_off_centre_m", total.worst_off_centre_m},
                       {"worst_crosswind_kts", total.worst_crosswind_mps / kKnotMps},
                       {"mean_seconds", total.seconds / line.runs}});
        break;
      }
      report.update({{"took_off", total.took_off},
                     {"waypoints", total.waypoints},
                     {"reached", total.reached},
                     {"landed", total.landed},
                     {"parked", total.parked},
                     {"worst_sink_mps", total.worst_sink_mps},
                     {"worst_threshold_stall_speeds", total.worst_threshold_stalls},
                     {"go_arounds", total.go_arounds},
                     {"excursions", total.excursions},
                     {"worst_off_centre_m", total.worst_off_centre_m},
                     {"worst_crosswind_kts", total.worst_crosswind_mps / kKnotMps},
                     {"mean_seconds", total.seconds / line.runs}});
      break;
    case Rules::kFerry:
      report.update({{"waypoints", total.waypoints},
                     {"reached", total.reached},
                     {"flown_km", total.flown_m / 1000},
                     {"worst_altitude_error_m", total.worst_error_m},
                     {"least_clearance_m", total.least_clearance_m},
                     {"tiles", total.tiles},
                     {"seconds", total.seconds}});
      break;
    case Rules::kFormation:
      report.update({{"rms_error_m", std::sqrt(total.squared_error_m2 / samples)},
                     {"worst_error_m", total.worst_error_m},
                     {"leader_max_g", total.leader_max_g},
                     {"seconds", total.seconds}});
      break;
  }
  report["crashes"] = total.crashes;
  if (line.rules == Rules::kDuel || line.rules == Rules::kFormation)
    report["collisions"] = total.collisions;
  report.update({{"break_ups", total.break_ups},
                 {"departures", total.departures},
                 {"max_g", total.max_g},
                 {"min_g", total.min_g},
                 {"max_alpha_deg", total.max_alpha_deg},
                 {"max_sideslip_deg", total.max_sideslip_deg},
                 {"max_bank_deg", total.max_bank_deg},
                 {"max_low_bank_deg", total.max_low_bank_deg},
                 {"stick_reversals_per_s", total.StickReversalsPerS()},
                 {"afterburner_seconds", total.afterburner_s}});
  return report;
}

Game SetUp(const CommandLine& line) {
  Game game = line.game;
  Program program = line.program;
  program.path = FindProgram(program.path);
  if (line.rules == Rules::kFerry) {
    game.elevation = [&line](int run) -> std::unique_ptr<arena::Elevation> {
      if (!line.terrain.empty()) return std::make_unique<hosts::ElevationFiles>(line.terrain);
      return std::make_unique<arena::GeneratedMountains>(line.game.seed * 1000 + run,
                                                         kHighestPeakM);
    };
  }
  game.hangar = std::make_shared<const Hangar>(program, line.model);
  if (const std::set<std::string>& created = game.hangar->created(); !created.empty()) {
    std::cerr << "sortie-jsbsim: created for " << line.model.name
              << ", as FlightGear would have them: " << absl::StrJoin(created, ", ") << '\n';
  }
  game.survey = SurveyAircraft(
      *game.hangar, {.position = {0, 0, game.altitude_m}, .airspeed_mps = game.speed_mps});
  if (game.survey.thrust_n <= 0) {
    std::cerr << "sortie-jsbsim: " << line.model.name
              << " gives no thrust at full throttle; if it has an engine, --set what that needs\n";
  }
  if (!line.trace.empty()) game.trace = std::make_shared<Trace>(line.trace);
  return game;
}

// Returns false if a recording is not whole.
bool Play(const CommandLine& line) {
  if (!line.record.empty() && !line.server.empty()) {
    throw std::runtime_error(
        "--record needs a private server; to record on another, start it with --record-dir");
  }
  Game game = SetUp(line);
  std::optional<hosts::Recordings> recordings;
  std::vector<std::string> server_flags;
  if (!line.record.empty()) server_flags = recordings.emplace(line.record, line.runs).ServerFlags();
  std::optional<hosts::PrivateServer> server;
  game.address = line.server.empty() ? server.emplace(server_flags).address() : line.server;

  const auto fly =
      std::array{FlyCourse, FlyDuel, FlyFormation, game.is_rotorcraft() ? FlyFromPad : FlyCircuit,
                 FlyFerry,  FlyHover}[static_cast<size_t>(line.rules)];
  std::vector<Figures> runs(line.runs);
  hosts::RunSideBySide(
      line.runs, [&](int run, hosts::RunControl& control) { runs[run] = fly(game, run, control); });
  server.reset();
  Figures total;
  for (const Figures& run : runs) total += run;
  const bool kept = !recordings || recordings->Keep(total.recordings);
  for (const std::string& problem : total.problems)
    std::cerr << "sortie-jsbsim: the server says: " << problem << '\n';
  if (total.without_terrain_m > 0) {
    std::cerr << "sortie-jsbsim: the --terrain files have nothing under "
              << std::ceil(total.without_terrain_m / 1000)
              << " km of the flight, which was taken to be sea\n";
  }
  hosts::PrintReport(Report(line, total), line.json, std::cout);
  return kept;
}

}  // namespace
}  // namespace sortie::jsbsim

int main(int argc, char** argv) {
  try {
    const auto parsed = sortie::jsbsim::ParseCommandLine(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    return sortie::jsbsim::Play(std::get<sortie::jsbsim::CommandLine>(parsed)) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "sortie-jsbsim: " << error.what() << '\n';
    return 1;
  }
}
