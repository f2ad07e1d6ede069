#include "hosts/jsbsim/aircraft_flags.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hosts/common/flags.h"
#include "hosts/jsbsim/pipit.h"
#include "hosts/jsbsim/shrike.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

using hosts::Within;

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

}  // namespace

void AircraftFlags::AddTo(CLI::App& command) {
  command.add_option("--root", model.root, "The folder that holds aircraft/ and engine/")
      ->type_name("DIR");
  command
      .add_option("--aircraft", model.name,
                  "One in the root, or a built-in one: shrike, a fighter, or pipit, a trainer")
      ->type_name("NAME");
  command.add_option("--speed-kts", speed_kts, "True airspeed at the start")
      ->check(Within(5, 2000));
  command.add_option("--stall-kts", stall_kts, "Indicated, with gear and flaps up")
      ->check(Within(2, 1000));
  command
      .add_option("--cruise-kts", cruise_kts, "Indicated; default: from --stall-kts and --max-g")
      ->check(Within(3, 2000));
  command
      .add_option("--top-kts", top_kts,
                  "Indicated, never to be exceeded; default: from --stall-kts and --max-g")
      ->check(Within(3, 4000));
  command.add_option("--max-g", max_g, "The most that the pilots may pull")
      ->check(Within(1.5, 100));
  command
      .add_option_function<std::vector<std::string>>(
          "--set",
          [this](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) model.settings.push_back(ReadSetting(text));
          },
          "JSBSim properties to set at the start, in place of the bridge's own choices")
      ->delimiter(',')
      ->type_name("PROPERTY=VALUE,...");
}

void AircraftFlags::Complete() {
  if (model.is_rotorcraft) {
    constexpr double kUsualCruiseKts = 80;
    if (model.root.empty() || model.name.empty())
      throw CLI::ValidationError("--rotorcraft",
                                 "none is built in; name one with --root DIR --aircraft NAME");
    if (speed_kts || stall_kts || top_kts || max_g)
      throw CLI::ValidationError("--rotorcraft",
                                 "it starts in a hover, and takes only --cruise-kts");
    speed_kts = cruise_kts = cruise_kts.value_or(kUsualCruiseKts);
    return;
  }
  const auto fill = [this](double speed, double stall, double g) {
    speed_kts = speed_kts.value_or(speed);
    stall_kts = stall_kts.value_or(stall);
    max_g = max_g.value_or(g);
  };
  if (model.root.empty() && model.name.empty()) model.name = shrike::kName;
  if (model.root.empty() && model.name == shrike::kName)
    fill(shrike::kSpeedKts, shrike::kStallKts, shrike::kMaxG);
  if (model.root.empty() && model.name == pipit::kName)
    fill(pipit::kSpeedKts, pipit::kStallKts, pipit::kMaxG);
  if (model.name.empty())
    throw CLI::ValidationError("--root", "say which of its aircraft to fly, with --aircraft NAME");
  const std::string flag = "--aircraft " + model.name;
  if (model.root.empty() && model.name != shrike::kName && model.name != pipit::kName)
    throw CLI::ValidationError(flag, "say which JSBSim root it is in, with --root DIR");
  if (!speed_kts || !stall_kts || !max_g) {
    throw CLI::ValidationError(
        flag,
        "give all of --speed-kts (at the start), --stall-kts and --max-g for it, or --rotorcraft");
  }
  if (*speed_kts <= *stall_kts)
    throw CLI::ValidationError("--speed-kts", "it must be above --stall-kts");
  if (top_kts && *top_kts <= 1.5 * *stall_kts)
    throw CLI::ValidationError("--top-kts", "it must be over 1.5 times --stall-kts");
  if (cruise_kts && *cruise_kts <= 1.2 * *stall_kts)
    throw CLI::ValidationError("--cruise-kts", "it must be over 1.2 times --stall-kts");
  if (cruise_kts && top_kts && *cruise_kts > *top_kts)
    throw CLI::ValidationError("--cruise-kts", "it must not be above --top-kts");
}

void AircraftFlags::Describe(Game& game) const {
  game.speed_mps = speed_kts.value() * kKnotMps;
  game.stall_mps = stall_kts.value_or(0) * kKnotMps;
  if (cruise_kts) game.cruise_mps = *cruise_kts * kKnotMps;
  if (top_kts) game.top_mps = *top_kts * kKnotMps;
  game.max_g = max_g.value_or(0);
}

}  // namespace sortie::jsbsim
