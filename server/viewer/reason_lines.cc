#include "server/viewer/reason_lines.h"

#include "absl/hash/hash.h"
#include "absl/strings/str_format.h"

namespace sortie::server {
namespace {

constexpr int kRouteStride = 2;
constexpr float kHighestShownM = 30'000;

// The parts of one "why" line.
class WhyLine {
 public:
  WhyLine(const pilot::Ship& ship, const ReasonLines::Why& given, const Moment& moment,
          const Cast& cast, Lines& lines)
      : ship_(ship),
        why_(*given.explanation),
        frame_(given.frame->At(ship.motion.position)),
        moment_(moment),
        cast_(cast),
        lines_(lines) {
    line = {{"known", true},
            {"target", why_.has_target_id() ? cast.NumberOf(why_.target_id()) : 0},
            {"holdFire", why_.hold_fire_reason()},
            {"response", why_.response()},
            {"role", why_.role()},
            {"targetReason", why_.target_reason()}};
    if (why_.has_leader_id()) line["leader"] = cast.NumberOf(why_.leader_id());
    if (given.is_inferred) line["inferred"] = true;
    if (!given.has_detail) return;
    AddAvoidance();
    AddOptions();
    AddTargets();
    if (why_.has_airwork()) AddAirwork();
    for (const v1::LearntFigure& figure : why_.learnt())
      line["learnt"].push_back(
          {figure.field(), Rounded(figure.declared()), Rounded(figure.learnt())});
  }

  Json line;

 private:
  static std::string Rounded(float value) { return absl::StrFormat("%.3g", value); }
  Json Velocity(const v1::Vec3& velocity) const {
    return Scaled3(frame_.Vector(FromProto(velocity)), 10);
  }
  Json Point(const v1::Vec3& point) const { return lines_.Point(frame_.Point(FromProto(point))); }

  void AddAvoidance() {
    line["wanted"] = Velocity(why_.wanted_velocity());
    if (const Json chosen = Velocity(why_.chosen_velocity()); chosen != line["wanted"])
      line["chosen"] = chosen;
    line["turnBlocked"] = why_.turn_blocked();
    if (why_.has_plane_normal())
      line["normal"] = Scaled3(frame_.Direction(FromProto(why_.plane_normal())), 1);
    for (const v1::Arc& arc : why_.arcs()) {
      line["arcs"].push_back({Scaled3(frame_.Direction(FromProto(arc.direction())), 100),
                              Scaled(arc.half_angle_deg(), 1), arc.triggered() ? 1 : 0});
    }
    for (const v1::Danger& danger : why_.dangers()) {
      line["dangers"].push_back({danger.has_ship_id() ? cast_.NumberOf(danger.ship_id()) : 0,
                                 Point(danger.position()), Scaled(danger.gap_m(), 10),
                                 Scaled(danger.in_s(), 10), Scaled(danger.severity(), 100)});
    }
    for (int i = (why_.route_size() + kRouteStride - 1) % kRouteStride; i < why_.route_size();
         i += kRouteStride)
      line["route"].push_back(Point(why_.route(i)));
  }

  void AddOptions() {
    for (const auto& [key, options] : {std::pair("avoidance", &why_.avoidance_options()),
                                       {"foresight", &why_.foresight_options()}}) {
      for (const v1::WeighedOption& option : *options) {
        Json terms = Json::array();
        for (const v1::CostTerm& term : option.terms())
          terms.push_back(Json::array({term.name(), Scaled(term.cost(), 100)}));
        line[key].push_back({option.name(), option.chosen() ? 1 : 0, Scaled(option.cost(), 100),
                             terms, option.has_velocity() ? Velocity(option.velocity()) : Json(0)});
      }
    }
  }

  void AddTargets() {
    const int weapons =
        std::min(why_.weapons_size(), static_cast<int>(ship_.vehicle->mounts.size()));
    for (int i = 0; i < weapons; ++i) {
      const v1::WeaponStatus& weapon = why_.weapons(i);
      line["weapons"].push_back({weapon.has_target_id() ? cast_.NumberOf(weapon.target_id()) : 0,
                                 weapon.hold_reason(), Scaled(ship_.Ammunition(i), 100)});
    }
    for (const v1::TargetScore& row : why_.targets()) {
      const uint64_t number = cast_.NumberOf(row.ship_id());
      if (!row.ruled_out_by().empty()) {
        line["ruledOut"].push_back({number, row.ruled_out_by()});
        continue;
      }
      Json terms = Json::array();
      for (const v1::ScoreTerm& term : row.terms()) {
        terms.push_back(Scaled(term.points(), 100));
        if (!line.contains("targets")) line["terms"].push_back(term.name());
      }
      if (!terms.empty()) line["targets"].push_back({number, Scaled(row.points(), 100), terms});
    }
  }

  void AddAirwork() {
    const v1::Airwork& air = why_.airwork();
    const float height_m =
        moment_.world().level().Raycast(ship_.motion.position, -Vec3::UnitZ(), kHighestShownM);
    if (height_m < kHighestShownM) line["height"] = Scaled(height_m, 1);
    line["airspeed"] = Scaled(air.airspeed_mps(), 1);
    line["load"] = {Scaled(air.load_g(), 10), Scaled(air.available_load_g(), 10)};
    line["speeds"] = {Scaled(air.stall_speed_mps(), 1), Scaled(air.best_turn_speed_mps(), 1),
                      Scaled(air.best_climb_speed_mps(), 1)};
    const v1::Controls& commands = moment_.reply->commands();
    const auto row = std::ranges::find(commands.ship_ids(), ship_.id) - commands.ship_ids().begin();
    const auto percent = [&](const auto& column) {
      return row < column.size() ? Scaled(column[static_cast<int>(row)], 100) : 0;
    };
    const v1::Systems& has = ship_.vehicle->sheet.systems();
    Json& systems = line["systems"] = Json::array();
    const auto add = [&](bool is_fitted, const char* name, int64_t value) {
      if (is_fitted) systems.push_back(Json::array({name, value}));
    };
    add(has.retractable_gear(), "gear", 100 - percent(commands.gear_up()));
    add(has.flaps(), "flaps", percent(commands.flaps()));
    add(has.air_brakes(), "air brakes", percent(commands.air_brakes()));
    add(has.wheel_brakes(), "brakes",
        std::max(percent(commands.brake_left()), percent(commands.brake_right())));
    add(has.afterburner(), "afterburner", percent(commands.boost()));
  }

  const pilot::Ship& ship_;
  const v1::Explanation& why_;
  Frame frame_;
  const Moment& moment_;
  const Cast& cast_;
  Lines& lines_;
};

}  // namespace

ReasonLines::Told& ReasonLines::ToldOf(const pilot::Ship& ship, const Cast& cast) {
  if (ship.handle.slot >= told_.size()) told_.resize(ship.handle.slot + 1);
  Told& told = told_[ship.handle.slot];
  if (told.number != cast.Of(ship).number) told = {cast.Of(ship).number};
  return told;
}

void ReasonLines::Write(const pilot::Ship& ship, const Doing& doing, const Cast& cast,
                        Lines& lines) {
  Told& told = ToldOf(ship, cast);
  const auto words = std::tie(doing.state, doing.reason, doing.maneuver, doing.maneuver_reason);
  const size_t hash = absl::Hash<std::remove_const_t<decltype(words)>>()(words);
  if (std::exchange(told.doing_hash, hash) == hash) return;
  const auto [known, is_new] = doings_.try_emplace(hash, doings_.size());
  if (is_new) {
    lines.Add("doing", {{"state", doing.state},
                        {"reason", doing.reason},
                        {"maneuver", doing.maneuver},
                        {"maneuverReason", doing.maneuver_reason}});
  }
  Lines::AddRow(std::array{static_cast<int64_t>(told.number), known->second}, rows_);
}

void ReasonLines::Flush(Lines& lines) {
  if (!rows_.empty()) lines.AddRows("states", std::exchange(rows_, {}));
}

void ReasonLines::Write(const pilot::Ship& ship, const Why& why, const Moment& moment,
                        const Cast& cast, Lines& lines) {
  Told& told = ToldOf(ship, cast);
  const Json now =
      why.explanation != nullptr ? WhyLine(ship, why, moment, cast, lines).line : Json::object();
  Json changes = Json::object();
  for (const auto& [key, value] : now.items()) {
    if (told.why[key] != value) changes[key] = value;
  }
  for (const auto& [key, value] : told.why.items()) {
    if (!now.contains(key)) changes[key] = nullptr;
  }
  told.why = now;
  if (changes.empty()) return;
  changes["ship"] = told.number;
  lines.Add("why", std::move(changes));
}

}  // namespace sortie::server
