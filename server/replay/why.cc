#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/replay/commands.h"
#include "server/replay/sentences.h"
#include "server/session/control_columns.h"
#include "server/viewer/cast.h"

namespace sortie::server {
namespace {

using absl::StrFormat;

std::string NameOf(const Cast& cast, uint64_t id) {
  const Cast::Actor* actor = cast.Find(id);
  const bool named = actor != nullptr && !actor->name.empty();
  return absl::StrCat(actor != nullptr ? actor->kind : "ship", " ", id,
                      named ? " (" + Printable(actor->name) + ")" : "");
}

// Empty when the reply has no row for the ship.
std::string TellControls(const v1::Controls& commands, const pilot::Ship& ship) {
  const uint64_t id = ship.id;
  const auto row =
      static_cast<int>(std::ranges::find(commands.ship_ids(), id) - commands.ship_ids().begin());
  if (row == commands.ship_ids_size()) return "";
  std::vector<std::string> parts;
  for (const int axis : {4, 5, 3, 0, 1, 2}) {
    if (!ship.vehicle->hovers && (axis == 1 || axis == 2)) continue;
    const auto& column = ControlColumn(commands, axis);
    parts.push_back(
        StrFormat("%s %+.2f", pilot::kControlNames[axis], row < column.size() ? column[row] : 0));
  }
  if (ship.vehicle->sheet.fixed_wing().steering() == v1::FixedWing::STEERING_BANK_AND_LOAD &&
      row < commands.bank_deg_size() && row < commands.load_g_size() &&
      row < commands.airspeed_mps_size())
    parts = {StrFormat("bank %+.0f degrees, load %.1f g, airspeed %.0f m/s", commands.bank_deg(row),
                       commands.load_g(row), commands.airspeed_mps(row))};
  for (const auto& [name, column] : {std::pair("left brake", &commands.brake_left()),
                                     {"right brake", &commands.brake_right()},
                                     {"flaps", &commands.flaps()},
                                     {"air brakes", &commands.air_brakes()}}) {
    if (row < column->size() && (*column)[row] > 0)
      parts.push_back(StrFormat("%s %.2f", name, (*column)[row]));
  }
  if (ship.vehicle->sheet.systems().retractable_gear() &&
      !(row < commands.gear_up_size() && commands.gear_up(row)))
    parts.emplace_back("gear down");
  if (row < commands.boost_size() && commands.boost(row)) parts.emplace_back("boost");
  if (row < commands.fire_size() && commands.fire(row) != 0) parts.emplace_back("fire");
  return absl::StrCat("Its commands are ", absl::StrJoin(parts, ", "), ".");
}

std::vector<std::string> Tell(const Replay& replay, const Cast& cast, const pilot::Ship& ship) {
  const Position place = replay.frame().HostPoint(ship.motion.position);
  const int digits = replay.frame().is_round() ? 6 : 1;
  std::vector<std::string> lines = {StrFormat(
      "At %.2f s, %s of team %d is at (%.*f, %.*f, %.1f), flying at %.0f m/s with %.0f%% health.",
      replay.time_s(), NameOf(cast, ship.id), ship.team, digits, place.x(), digits, place.y(),
      place.z(), ship.motion.velocity.norm(), 100 * ship.health)};
  const std::string controls = TellControls(replay.recorded()->commands(), ship);
  if (controls.empty()) {
    lines.emplace_back(
        replay.world().IsPiloted(ship.handle)
            ? "Its pilot is not flying it, because the host sent no usable state for it."
            : "The host flies it, so no pilot has reasons to give.");
    return lines;
  }
  const Reasons reasons = replay.ReasonsOf(ship.id);
  if (reasons.is_inferred()) {
    lines.emplace_back(
        "These reasons are inferred: they are what this build decides in the recorded situation, "
        "and may not be those that were flown.");
  }
  if (reasons.why != nullptr) {
    const auto name_of = [&](uint64_t id) { return NameOf(cast, id); };
    // They may come from the file, which may hold anything.
    for (const std::string& line :
         Sentences(reasons, ship, replay.frame().At(ship.motion.position), name_of))
      lines.push_back(Printable(line));
  }
  lines.push_back(controls);
  if (reasons.source != Reasons::Source::kWhole && replay.diverged_at_s())
    lines.push_back(replay.DescribeDivergence());
  return lines;
}

}  // namespace

void TellWhy(Replay& replay, uint64_t ship_id, double at_s, std::ostream& out) {
  replay.ExplainOnly([ship_id](uint64_t id) { return id == ship_id; });
  Cast cast;
  std::vector<std::string> lines;
  std::optional<double> first_s;
  while (replay.Next()) {
    if (!first_s) first_s = replay.time_s();
    cast.Update(replay.moment());
    const pilot::Ship* ship = replay.world().Find(ship_id);
    const bool present = ship != nullptr && ship->present;
    if (replay.time_s() > at_s + kRoundingS) {
      if (lines.empty() && present && at_s >= *first_s) {
        lines = {StrFormat("Ship %d is not there yet at %.2f s. It appears at %.2f s.", ship_id,
                           at_s, replay.time_s())};
      }
      if (!lines.empty()) break;
    } else if (present && replay.recorded() != nullptr) {
      lines = Tell(replay, cast, *ship);
    } else if (const Cast::Actor* gone = present ? nullptr : cast.Find(ship_id)) {
      lines = {StrFormat("At %.2f s, %s is no longer there: it was %s at %.2f s.", at_s,
                         NameOf(cast, ship_id), gone->destroyed ? "destroyed" : "removed",
                         replay.time_s())};
    }
  }
  if (!first_s) throw std::runtime_error("the recording has no ticks");
  if (at_s + kRoundingS < *first_s || at_s > replay.time_s() + kRoundingS) {
    throw std::runtime_error(
        StrFormat("--at %g is outside the recording, which runs from %.2f to %.2f s", at_s,
                  *first_s, replay.time_s()));
  }
  if (lines.empty())
    throw std::runtime_error(StrFormat("the recording has no ship with id %d", ship_id));
  for (const std::string& line : lines) out << line << '\n';
}

}  // namespace sortie::server
