#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "hosts/arena/mission_file.h"
#include "hosts/arena/mission_report.h"
#include "hosts/common/private_server.h"
#include "hosts/common/recordings.h"
#include "hosts/common/report.h"
#include "hosts/elevation/elevation_files.h"
#include "hosts/flightgear/autopilot.h"
#include "hosts/flightgear/command_line.h"
#include "hosts/flightgear/games.h"

namespace sortie::flightgear {
namespace {

std::atomic<bool> is_interrupted = false;

std::filesystem::path DataFolder(const std::string& given) {
  if (!given.empty()) return std::filesystem::absolute(given);
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe)
  if (home == nullptr)
    throw std::runtime_error("HOME is not set; name a folder for FlightGear's files with --data");
  return std::filesystem::path(home) / ".cache/sortie/flightgear";
}

std::string ForShell(const std::string& word) {
  const bool is_plain = std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_=,./").find(static_cast<char>(c)) != std::string_view::npos;
  });
  return is_plain ? word : "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
}

nlohmann::ordered_json Report(const Score& score, const Link& link) {
  return {{"seconds", link.time_s()},
          {"frames", link.frames()},
          {"sorties", score.sorties},
          {"orders_ended", score.orders_ended},
          {"hits_by_player", score.hits_by_player},
          {"hits_on_player", score.hits_on_player},
          {"kills_by_player", score.kills_by_player},
          {"player_lost", score.player_lost},
          {"wingmen_lost", score.wingmen_lost},
          {"bandits_lost", score.bandits_lost},
          {"crashes", score.crashes}};
}

// Returns false if the flying ended in a fault, or a recording is not whole.
bool Play(CommandLine line) {
  const std::filesystem::path data = DataFolder(line.data);
  const std::vector<std::string> flags = FlightGearFlags(data, line.link.ports);
  if (line.prints_flags_only) {
    WriteDataFolder(data, line.models);
    for (const std::string& flag : flags) std::cout << flag << '\n';
    return true;
  }
  if (!line.record.empty() && !line.server.empty()) {
    throw std::runtime_error(
        "--record needs a private server; to record on another, start it with --record-dir");
  }
  Setup& setup = line.setup;
  if (!line.orders.empty()) setup.orders = LoadOrders(line.orders);
  std::optional<arena::Mission> mission;
  if (!line.mission.empty()) mission = arena::LoadMission(line.mission);
  if (setup.wingmen.count + setup.bandits.count > 0)
    setup.jsbsim.path = jsbsim::FindProgram(setup.jsbsim.path);
  // So that a wrong name is found before FlightGear has been started.
  for (const Setup::Flight* flight : {&setup.wingmen, &setup.bandits}) {
    if (flight->count > 0 && !flight->aircraft.model.root.empty())
      jsbsim::Hangar(setup.jsbsim, flight->aircraft.model);  // NOLINT(bugprone-unused-raii)
  }
  Ground ground(
      line.terrain.empty() ? nullptr : std::make_unique<hosts::ElevationFiles>(line.terrain),
      line.scenery);
  line.link.console = STDIN_FILENO;
  Link link(line.link, is_interrupted, std::cerr);
  WriteDataFolder(data, line.models);
  std::optional<hosts::Recordings> recordings;
  std::vector<std::string> server_flags;
  if (!line.record.empty()) server_flags = recordings.emplace(line.record, 1).ServerFlags();
  std::optional<hosts::PrivateServer> server;
  setup.address = line.server.empty() ? server.emplace(server_flags).address() : line.server;
  Trace trace(line.trace);

  std::cerr << "Start FlightGear with these flags, and any of your own:\n\n  fgfs";
  for (const std::string& flag : flags) std::cerr << " \\\n    " << ForShell(flag);
  std::cerr << "\n\nMake calls from its Sortie menu, or type them here. \"quit\" ends."
            << std::endl;

  Score score;
  std::optional<arena::MissionResult> result;
  bool is_sound = true;
  try {
    if (mission) {
      result = FlyMission(*mission, setup, link, ground, trace, score);
    } else {
      FlyFree(setup, link, ground, trace, score);
    }
  } catch (const std::exception& error) {
    // Ctrl-C reaches JSBSim and the server too. Either way, what has been recorded is kept.
    is_sound = is_interrupted;
    if (!is_sound) std::cerr << "sortie-flightgear: " << error.what() << '\n';
  }
  server.reset();
  if (recordings && !score.recordings.empty()) is_sound &= recordings->Keep(score.recordings);
  if (recordings && score.recordings.empty())
    std::cerr << "Nothing was flown, so nothing is recorded.\n";
  trace.Close();
  if (result) {
    arena::PrintMission(*mission, {*result}, line.json, std::cout, std::cerr);
  } else if (link.frames() > 0) {
    hosts::PrintReport(Report(score, link), line.json, std::cout);
  }
  return is_sound;
}

}  // namespace
}  // namespace sortie::flightgear

int main(int argc, char** argv) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int /*signal*/) { sortie::flightgear::is_interrupted = true; });
  // In the background, it goes on without its console.
  std::signal(SIGTTIN, SIG_IGN);
  try {
    const auto parsed = sortie::flightgear::ParseCommandLine(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    return sortie::flightgear::Play(std::get<sortie::flightgear::CommandLine>(parsed)) ? 0 : 1;
  } catch (const std::system_error& error) {
    std::cerr << "sortie-flightgear: " << error.what()
              << (error.code() == std::errc::address_in_use
                      ? "; is another running? Choose other ports with --port"
                      : "")
              << '\n';
    return 1;
  } catch (const std::exception& error) {
    std::cerr << "sortie-flightgear: " << error.what() << '\n';
    return 1;
  }
}
