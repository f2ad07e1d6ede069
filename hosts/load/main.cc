#include <sys/resource.h>

#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "hosts/arena/height_map.h"
#include "hosts/common/flags.h"
#include "hosts/common/private_server.h"
#include "hosts/common/recordings.h"
#include "hosts/common/report.h"
#include "hosts/load/trial.h"

namespace sortie::load {
namespace {

using hosts::Within;
using Json = nlohmann::ordered_json;

constexpr int kMostPilots = 1'000'000;
constexpr double kBytesPerMb = 1e6;

struct CommandLine {
  Plan plan{.sdk = {.give_up_after = std::chrono::seconds(3)}};
  std::string vehicle = "hover";
  std::string level;
  std::optional<double> ceiling_m;
  double spacing_m = 200;
  bool find_capacity = false;
  double max_late_share = 0.01;
  std::optional<int> threads;
  std::vector<std::string> metrics;
  std::string server;
  hosts::Access access;
  std::string record;
  bool json = false;
};

void AddLoadFlags(CLI::App& app, CommandLine& line) {
  Plan& plan = line.plan;
  app.add_option("--pilots", plan.pilots, "Pilots in all, half of them on each side")
      ->check(Within(2, kMostPilots));
  app.add_option("--worlds", plan.worlds, "Worlds to share them among, each on its own connection")
      ->check(Within(1, 4096));
  app.add_option("--hz", plan.hz, "Ticks a second")->check(Within(2, 1000));
  app.add_option("--seconds", plan.seconds, "How long to measure for, after the warm-up")
      ->check(Within(0.5, 86'400));
  app.add_option("--warm-up-s", plan.warm_up_s, "How long to fly before that")
      ->check(Within(0, 3600));
  app.add_flag("--lockstep", plan.lockstep,
               "Wait for every reply, and not for the clock; seconds are then the simulation's");
  app.add_option("--churn-s", plan.churn_s,
                 "Replace each world after this long, and each ship four times as often")
      ->check(Within(0.5, 86'400));
  app.add_flag("--find-capacity", line.find_capacity,
               "Search, from --pilots, for the most pilots that hold the tick rate")
      ->excludes("--lockstep");
  app.add_option("--max-late-share", line.max_late_share,
                 "The most that still counts as holding it")
      ->check(Within(0, 0.5))
      ->needs("--find-capacity");
}

void AddFightFlags(CLI::App& app, CommandLine& line) {
  app.add_option("--vehicle", line.vehicle, "The reference ship to fly")
      ->check(CLI::IsMember({"hover", "planar", "fighter", "multirotor"}));
  hosts::AddSkillFlag(app, line.plan.skills);
  app.add_option("--level", line.level,
                 "An OBJ, glTF, STL or PLY file, or for fighters a PNG height map; default: open "
                 "space, or flat ground for fighters")
      ->type_name("FILE");
  app.add_option("--ceiling", line.ceiling_m,
                 "Height of a solid ceiling, m; default: the level's top, or none for fighters")
      ->check(Within(-1e6, 1e6));
  app.add_option("--spacing-m", line.spacing_m, "Mean spacing of the ships; 20 is a furball")
      ->check(Within(15, 2000));
  app.add_option("--seed", line.plan.seed, "Decides the starts and the pilots' luck")
      ->check(Within(0, 1.8e19));
}

void AddServerFlags(CLI::App& app, CommandLine& line) {
  hosts::AddOutputFlags(app, line.server, line.record, line.json);
  hosts::AddAccessFlags(app, line.access);
  app.get_option("--record")
      ->description("Record the flight, for sortie-replay; further worlds get -2, -3 and so on")
      ->excludes("--find-capacity");
  app.add_option("--threads", line.threads, "Of the private server; default: one for each core")
      ->check(Within(1, 1024))
      ->excludes("--server");
  app.add_option("--metrics", line.metrics,
                 "Read the CPU and memory of --server from these Prometheus endpoints")
      ->delimiter(',')
      ->type_name("HOST:PORT[,...]")
      ->default_str("")
      ->needs("--server");
}

void CheckCombination(const CLI::App& app, const CommandLine& line) {
  const auto refuse = [&](const char* flag, const char* why) {
    if (app.count(flag) > 0) throw CLI::ValidationError(flag, why);
  };
  if (line.plan.pilots < 2 * line.plan.worlds)
    refuse("--worlds", "a fight takes two pilots in each world; raise --pilots");
  if (!line.server.empty()) {
    refuse("--record",
           "it needs a private server; to record on another, start it with --record-dir");
  }
  if (line.vehicle == "fighter") return;
  if (arena::IsHeightMap(line.level))
    refuse("--level", "a height map is only for aircraft; add --vehicle fighter");
  if (line.level.empty()) {
    refuse("--ceiling", "open space has none; add --level");
  } else {
    refuse("--spacing-m", "it is for open space; in a level, --pilots sets the spacing");
  }
}

// A server that was running before has the memory of other worlds, present or past.
Json ServerFigures(const Trial& trial, bool is_fresh) {
  Json figures = {{"server_cpu_us_per_pilot_tick", nullptr}, {"server_cpu_cores", nullptr},
                  {"server_peak_rss_mb", nullptr},           {"server_kb_per_pilot", nullptr},
                  {"server_rss_growth_mb", nullptr},         {"server_rss_mb", nullptr}};
  if (!trial.server) return figures;
  const ServerUse& use = *trial.server;
  const double cpu_s = use.after.cpu_s - use.before.cpu_s;
  // A server's own count includes its other hosts, as its CPU does.
  const double pilot_ticks = use.after.pilot_ticks
                                 ? *use.after.pilot_ticks - *use.before.pilot_ticks
                                 : static_cast<double>(trial.tally.pilot_ticks);
  figures["server_cpu_us_per_pilot_tick"] = 1e6 * cpu_s / pilot_ticks;
  figures["server_cpu_cores"] = cpu_s / trial.wall_s;
  const double most_bytes = std::ranges::max(use.rss_bytes);
  const bool peaked_now = use.after.peak_rss_bytes > use.idle.peak_rss_bytes;
  figures["server_peak_rss_mb"] =
      (peaked_now ? use.after.peak_rss_bytes : most_bytes) / kBytesPerMb;
  if (is_fresh)
    figures["server_kb_per_pilot"] = (most_bytes - use.idle.rss_bytes) / 1e3 / trial.pilots;
  figures["server_rss_growth_mb"] = use.RssGrowthBytes() / kBytesPerMb;
  for (const double bytes : use.rss_bytes) figures["server_rss_mb"].push_back(bytes / kBytesPerMb);
  return figures;
}

Json Report(const CommandLine& line, const Trial& trial) {
  const Tally& tally = trial.tally;
  const Score& score = tally.score;
  const auto samples = static_cast<double>(score.samples);
  Json report = {{"pilots", trial.pilots}, {"worlds", line.plan.worlds}};
  report.update(ServerFigures(trial, line.server.empty()));
  if (!line.json) report.erase("server_rss_mb");
  report.update(
      {{"round_trip_ms_p50", tally.round_trips.PercentileMs(0.5)},
       {"round_trip_ms_p99", tally.round_trips.PercentileMs(0.99)},
       {"round_trip_ms_max", tally.round_trips.max_ms()},
       {"late_share", trial.late_share()},
       {"least_thinking_share", tally.least_thinking_share},
       {"ticks", tally.ticks},
       {"unsent_ticks", tally.unsent_ticks},
       {"pilot_ticks", tally.pilot_ticks},
       {"problems", tally.problems},
       {"breaks", tally.breaks},
       {"host_cpu_us_per_ship_tick", 1e6 * trial.host_cpu_s / (score.ship_s * line.plan.hz)},
       {"ship_minutes", score.ship_s / 60},
       {"mean_speed_mps", score.distance_m / score.ship_s},
       {"mean_spacing_m", score.spacing_m / samples},
       {"mean_nearest_ship_m", score.nearest_m / samples},
       {"shots", score.shots},
       {"hits", score.hits},
       {"kills", score.kills},
       {"ship_collisions", score.ship_collisions},
       {"wall_hits", score.wall_hits},
       {"wall_hits_per_ship_minute", static_cast<double>(score.wall_hits) / (score.ship_s / 60)},
       {"strays", score.strays},
       {"ships_replaced", score.ships_replaced},
       {"worlds_replaced", tally.worlds_replaced}});
  return report;
}

// Each call has a new private server, so that no trial inherits another's memory.
Trial Fly(const CommandLine& line, const Battlefield& field, int pilots,
          std::vector<std::string> flags = {}) {
  if (line.threads) flags.insert(flags.end(), {"--threads", std::to_string(*line.threads)});
  std::optional<hosts::PrivateServer> server;
  Plan plan = line.plan;
  plan.pilots = pilots;
  if (plan.lockstep) plan.sdk.silence_timeout = std::chrono::minutes(1);
  plan.sdk.token = line.access.token;
  plan.sdk.tls = line.access.tls;
  plan.sdk.link_is_encrypted = line.access.link_is_encrypted;
  plan.sdk.address = line.server.empty() ? server.emplace(flags).address() : line.server;

  Gauge gauge;
  if (!line.metrics.empty()) {
    gauge = MetricsGauge(line.metrics);
  } else if (const auto pid = server ? server->pid() : FindLocalServer(line.server)) {
    gauge = ProcessGauge(*pid);
  }
  Trial trial = RunTrial(plan, field, gauge);
  if (!gauge) trial.gauge_fault = "its process is not in sight; add --metrics";
  return trial;
}

void PrintNotes(const Trial& trial) {
  const auto note = [](const auto&... parts) {
    std::cerr << absl::StrCat("sortie-load: ", parts..., "\n");
  };
  if (!trial.server) note("the server's CPU and memory are unknown: ", trial.gauge_fault);
  if (trial.tally.problems > 0) note("the server reports: ", trial.tally.first_problem);
  if (trial.tally.breaks > 0)
    note("worlds lost or left a server ", trial.tally.breaks,
         " times; first: ", trial.tally.first_break);
  if (100 * trial.tally.unsent_ticks > trial.tally.ticks) {
    note("this program was too slow to send ", trial.tally.unsent_ticks, " of ", trial.tally.ticks,
         " ticks, which count as late; give it more CPU, or use --lockstep");
  }
}

// The figures are those of the largest trial that held, or else of the smallest.
Json SearchForCapacity(const CommandLine& line, const Battlefield& field) {
  Json trials = Json::array();
  std::optional<Trial> shown;
  bool any_held = false;
  const int most =
      FindCapacity(2 * line.plan.worlds, line.plan.pilots, kMostPilots, [&](int pilots) {
        Trial trial;
        try {
          trial = Fly(line, field, pilots);
        } catch (const std::runtime_error& refusal) {
          if (!any_held) throw;
          std::cerr << pilots << " pilots: " << refusal.what() << '\n';
          trials.push_back({{"pilots", pilots}, {"late_share", nullptr}, {"held", false}});
          return false;
        }
        const bool overloaded = trial.tally.least_thinking_share < 1;
        const bool held = trial.late_share() <= line.max_late_share && !overloaded;
        trials.push_back({{"pilots", pilots}, {"late_share", trial.late_share()}, {"held", held}});
        if (!line.json) {
          std::cerr << pilots << " pilots: " << 100 * trial.late_share() << "% late"
                    << (overloaded ? ", overloaded\n" : "\n");
        }
        if (held || !any_held) shown = std::move(trial);
        any_held = any_held || held;
        return held;
      });
  PrintNotes(*shown);
  Json report = {{"most_pilots", most}};
  report.update(Report(line, *shown));
  if (line.json) report["trials"] = trials;
  return report;
}

// Each world has a connection, in this process and in a private server.
void AllowMoreSockets() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

int Run(int argc, char** argv) {
  CommandLine line;
  CLI::App app("Measures a sortie-server while its pilots fight.", "sortie-load");
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", SORTIE_VERSION);
  AddLoadFlags(app, line);
  AddFightFlags(app, line);
  AddServerFlags(app, line);
  try {
    app.parse(argc, argv);
    CheckCombination(app, line);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  AllowMoreSockets();
  std::signal(SIGPIPE, SIG_IGN);

  arena::ShipSpec ship;
  if (line.vehicle == "planar") ship = arena::ShipSpec::Planar();
  if (line.vehicle == "fighter") ship = arena::ShipSpec::Fighter();
  if (line.vehicle == "multirotor") ship = arena::Multirotor(ship.size_m.y());
  const Battlefield field(ship, line.level, line.ceiling_m, line.spacing_m);
  if (line.find_capacity) {
    hosts::PrintReport(SearchForCapacity(line, field), line.json, std::cout);
    return 0;
  }
  std::optional<hosts::Recordings> recordings;
  std::vector<std::string> flags;
  if (!line.record.empty()) flags = recordings.emplace(line.record, line.plan.worlds).ServerFlags();
  const Trial trial = Fly(line, field, line.plan.pilots, flags);
  const bool kept = !recordings || recordings->Keep(trial.recordings);
  PrintNotes(trial);
  hosts::PrintReport(Report(line, trial), line.json, std::cout);
  return kept ? 0 : 1;
}

}  // namespace
}  // namespace sortie::load

int main(int argc, char** argv) {
  try {
    return sortie::load::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "sortie-load: " << error.what() << '\n';
    return 1;
  }
}
