#include "hosts/arena/mission_report.h"

#include <nlohmann/json.hpp>
#include <set>

#include "hosts/common/report.h"

namespace sortie::arena {
namespace {

using Report = nlohmann::ordered_json;

void WriteInto(const SortieFigures& figures, Report& report) {
  using F = SortieFigures;
  for (const auto& [key, member] : {std::pair{"aircraft", &F::aircraft},
                                    {"took_off", &F::took_off},
                                    {"landed", &F::landed},
                                    {"off_runway_landings", &F::off_runway_landings},
                                    {"parked", &F::parked},
                                    {"lost", &F::lost},
                                    {"crashes", &F::crashes},
                                    {"bailed_out", &F::bailed_out},
                                    {"ground_targets_destroyed", &F::ground_targets_destroyed},
                                    {"aircraft_destroyed", &F::aircraft_destroyed},
                                    {"bombs", &F::bombs},
                                    {"rockets", &F::rockets},
                                    {"refused_orders", &F::refused_orders}}) {
    report[key] = figures.*member;
  }
  report["worst_sink_mps"] = figures.worst_sink_mps;
  const std::optional<double> miss_m = figures.MedianBombMissM();
  report["median_bomb_miss_m"] = miss_m ? Report(*miss_m) : Report();
}

void WriteInto(const Figures& total, Report& report) {
  const auto per_ship_s = [&](double sum) { return total.ship_s > 0 ? sum / total.ship_s : 0; };
  report["departures"] = total.departures;
  report["max_g"] = total.max_g;
  report["ship_minutes"] = total.ship_s / 60;
  report["mean_speed_mps"] = per_ship_s(total.distance_m);
  report["stalled_share"] = per_ship_s(total.stalled_s);
  report["ship_collisions"] = total.ship_collisions;
  report["wall_hits_per_ship_minute"] = per_ship_s(total.wall_hits) * 60;
}

// A table has no row for a figure that there was nothing to take from.
void DropNulls(Report& object) {
  for (auto at = object.begin(); at != object.end();)
    at = at->is_null() ? object.erase(at) : std::next(at);
}

}  // namespace

void PrintMission(const Mission& mission, const std::vector<MissionResult>& runs, bool as_json,
                  std::ostream& out, std::ostream& problems) {
  Figures total;
  SortieFigures all;
  std::vector<SortieFigures> flights(mission.flights.size());
  std::map<std::string, int> radio_calls;
  double seconds = 0;
  std::set<std::string> shown;
  if (!as_json) shown.insert(runs.front().problems.begin(), runs.front().problems.end());
  for (const MissionResult& run : runs) {
    total += run.result.figures;
    seconds += run.seconds;
    for (size_t i = 0; i < flights.size(); ++i) {
      flights[i] += run.flights[i];
      all += run.flights[i];
    }
    for (const auto& [name, count] : run.radio_calls) radio_calls[name] += count;
    for (const std::string& problem : run.problems) {
      if (shown.insert(problem).second)
        problems << "sortie-arena: the server reports: " << problem << '\n';
    }
  }

  Report report;
  report["runs"] = runs.size();
  report["mean_seconds"] = seconds / static_cast<double>(runs.size());
  WriteInto(all, report);
  WriteInto(total, report);
  report["radio_calls"] = radio_calls;
  for (size_t i = 0; i < flights.size(); ++i) {
    const std::string& name = mission.flights[i].name;
    Report& row = as_json ? report["flights"][name] : report["flight " + name];
    WriteInto(flights[i], row);
    if (!as_json) DropNulls(row);
  }
  if (!as_json) {
    DropNulls(report);
    out << runs.front().timeline << '\n';
  }
  hosts::PrintReport(report, as_json, out);
}

}  // namespace sortie::arena
