#include "hosts/play/play.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "hosts/common/private_server.h"
#include "hosts/common/recordings.h"
#include "hosts/play/desk.h"

namespace sortie::arena {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr double kLongestBattleS = 600;
constexpr int kMostShips = 8;
constexpr auto kLookEvery = 10ms;
// A page that is silent for this long has been hidden or closed, so the battle waits.
constexpr auto kPausesAfter = 1s;
constexpr auto kQuitsAfter = 15min;
// After a longer hitch, it does not hurry to catch up.
constexpr auto kLongestCatchUp = 100ms;

volatile std::sig_atomic_t is_interrupted = 0;

// Returns its process, or 0 if it cannot be started.
pid_t Start(std::vector<std::string> words) {
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  pid_t process = 0;
  return posix_spawnp(&process, argv[0], nullptr, nullptr, argv.data(), environ) == 0 ? process : 0;
}

bool IsGone(const Desk::Wishes& wishes) {
  return is_interrupted != 0 || Clock::now() - wishes.heard_at > kQuitsAfter;
}

Game GameFor(Game game, const Desk::Battle& battle) {
  const std::map<std::string, ShipSpec> ships = {{"hover", ShipSpec()},
                                                 {"planar", ShipSpec::Planar()},
                                                 {"fighter", ShipSpec::Fighter()},
                                                 {"jet", ShipSpec::Jet()}};
  const std::set<std::string> skills = {"easy", "medium", "hard", "ace"};
  if (!ships.contains(battle.vehicle) || !skills.contains(battle.skill) || battle.ships < 1 ||
      battle.ships > kMostShips)
    throw std::runtime_error("choose a vehicle, a skill, and 1 to 8 ships");
  game.ship = ships.at(battle.vehicle);
  game.rocks = game.ship.planar;
  game.ships = battle.ships;
  game.seconds = kLongestBattleS;
  game.skills[0].preset = game.skills[1].preset = battle.skill;
  return game;
}

// Holds a fight to the wall clock, and gives the player's ship its controls.
class PlayedFight {
 public:
  PlayedFight(const Game& game, int number, Desk& desk)
      : game_(game), number_(number), desk_(desk) {}

  bool BeforeTick(Match& match) {
    if (!seat_) Begin(match);
    due_ = std::max(due_ + std::chrono::nanoseconds(std::llround(1e9 / game_.hz)),
                    Clock::now() - kLongestCatchUp);
    std::this_thread::sleep_until(due_);
    for (;; std::this_thread::sleep_for(kLookEvery)) {
      const Desk::Wishes wishes = desk_.Take();
      if (wishes.ends || IsGone(wishes)) return false;
      seat_->Call(wishes.call);
      if (wishes.is_paused || Clock::now() - wishes.heard_at > kPausesAfter) continue;
      seat_->Fly(wishes.stick, 1 / game_.hz);
      desk_.Tell({{"target", seat_->target() ? std::to_string(*seat_->target()) : ""},
                  {"throttle", seat_->throttle()},
                  {"isDown", !match.crafts().contains(Seat::kShip)}});
      return true;
    }
  }

 private:
  void Begin(Match& match) {
    const int wingmen = std::min(game_.ships, game_.squad_sizes[0]) - 1;
    const WeaponSpec& gun = game_.ship.weapons.front();
    seat_.emplace(match, wingmen > 0);
    // The server numbers its worlds as they come, and this one has now come.
    match.Step(1 / game_.hz);
    desk_.Tell({{"phase", "flying"},
                {"battle", number_},
                {"isDown", false},
                {"ship", std::to_string(Seat::kShip)},
                {"aircraft", game_.ship.airframe.has_value()},
                {"wingmen", wingmen},
                {"roundMps", gun.round_mps},
                {"roundsInherit", gun.inherits_velocity}});
    due_ = Clock::now();
  }

  const Game& game_;
  int number_;
  Desk& desk_;
  std::optional<Seat> seat_;
  Clock::time_point due_;
};

bool WriteDebrief(const fs::path& recording, const fs::path& debrief) {
  const Clock::time_point deadline = Clock::now() + 10s;
  while (!hosts::IsWholeRecording(recording) && Clock::now() < deadline)
    std::this_thread::sleep_for(kLookEvery);
  const fs::path named = fs::path(debrief).replace_filename("battle.sortie");
  fs::rename(recording, named);
  const pid_t process =
      Start({hosts::SiblingProgram("sortie-replay"), "html", named, "--output", debrief});
  int status = 1;
  return process != 0 && waitpid(process, &status, 0) == process && status == 0;
}

const char* Verdict(const Figures& figures) {
  if (figures.decided == 0) return "Neither side has won.";
  return figures.wins[0] > 0 ? "Your side has won." : "Your side has lost.";
}

}  // namespace

void HostPlayer(const Game& base, bool opens_browser,
                const std::function<Game(const Game&)>& set_up) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
  std::string folder = fs::temp_directory_path() / "sortie-play-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr)
    throw std::runtime_error("cannot make the folder " + folder);
  const absl::Cleanup tidy = [&] {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  };
  const fs::path debrief = fs::path(folder) / "debrief.html";
  const hosts::PrivateServer server({"--inspect", "127.0.0.1:0", "--record-dir", folder});
  const std::string& page = server.inspector_url();
  Desk desk(page.substr(0, page.size() - 1), debrief);
  desk.Tell({{"phase", "waiting"}, {"text", ""}});
  const std::string address = absl::StrCat(page, "#play=", desk.seat());
  std::cout << "Open this in a browser on this machine. Ctrl-C stops it.\n"
            << address << '\n'
            << std::flush;
  if (opens_browser) Start({"xdg-open", address});

  int battles = 0;
  for (Desk::Wishes wishes = desk.Take(); !IsGone(wishes); wishes = desk.Take()) {
    std::this_thread::sleep_for(kLookEvery);
    if (!wishes.start) continue;
    desk.Tell({{"phase", "starting"}, {"text", "Setting up…"}, {"hasDebrief", false}});
    try {
      Game game = GameFor(base, *wishes.start);
      game.match.seed += battles;
      game.match.address = server.address();
      game = set_up(game);
      PlayedFight fight(game, ++battles, desk);
      game.before_tick = std::bind_front(&PlayedFight::BeforeTick, &fight);
      hosts::RunControl control;
      const Result result = Fight(game, 0, control);
      if (is_interrupted != 0) return;
      const char* verdict = Verdict(result.figures);
      desk.Tell(
          {{"phase", "debriefing"}, {"text", absl::StrCat(verdict, " Writing the debrief…")}});
      const bool is_written = WriteDebrief(fs::path(folder) / result.recordings.front(), debrief);
      desk.Tell(
          {{"text", absl::StrCat(verdict, is_written ? "" : " sortie-replay wrote no debrief.")},
           {"hasDebrief", is_written}});
    } catch (const std::runtime_error& error) {
      desk.Tell({{"text", absl::StrCat("The battle could not be flown: ", error.what())}});
    }
    desk.Tell({{"phase", "waiting"}});
  }
}

}  // namespace sortie::arena
