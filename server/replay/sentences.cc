#include "server/replay/sentences.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "proto/repertoire.h"
#include "server/viewer/ship_lines.h"

namespace sortie::server {
namespace {

using absl::StrCat;
using absl::StrFormat;

std::string Spaced(const std::string& name) { return absl::StrReplaceAll(name, {{"_", " "}}); }

std::string Phrase(const std::map<std::string, std::string>& phrases, const std::string& name) {
  const auto found = phrases.find(name);
  return found != phrases.end() ? found->second : Spaced(name);
}

std::string Doing(const std::string& state) {
  const auto row = std::ranges::find(kStates, state, &StateRow::name);
  return row != kStates.end() ? row->doing : Spaced(state);
}

std::string RuledOut(const std::string& filter) {
  return Phrase({{"too_far", "it is further off than its order lets it engage"},
                 {"orders_forbid", "its orders do not let it engage"},
                 {"not_the_ordered_target", "it was ordered to attack another"},
                 {"unarmed", "it has nothing to fire"},
                 {"on_the_ground", "it is on the ground, and is not what it is to attack now"},
                 {"out_of_bounds", "it is where this pilot may not go"},
                 {"above_ceiling", "it is above this ship's ceiling"},
                 {"outclimbs", "it is much higher, and climbs much better"},
                 {"too_long", "it would take too long to intercept"},
                 {"gets_home", "it would be in its own territory first"},
                 {"outnumbered", "there are too many enemy fighters round it"},
                 {"enough_chasers", "it is fleeing, and enough others are chasing it"}},
                filter);
}

// As the pilot would say it: "ahead and to the left".
std::string Bearing(const Vec3& direction, const pilot::Motion& motion) {
  constexpr const char* kWords[3][2] = {
      {"ahead", "astern"}, {"to the left", "to the right"}, {"upwards", "downwards"}};
  const Vec3 body = motion.world_from_body.conjugate() * pilot::UnitOr(direction, Vec3::UnitX());
  std::vector<std::string> words;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(body[axis]) > 0.35F) words.emplace_back(kWords[axis][body[axis] > 0 ? 0 : 1]);
  }
  if (words.size() == 3) return StrCat(words[0], ", ", words[1], " and ", words[2]);
  return absl::StrJoin(words, " and ");
}

std::string Going(const Vec3& velocity, const pilot::Motion& motion) {
  if (velocity.norm() < 0.5F) return "to stand still";
  return StrFormat("to fly at %.0f m/s %s", velocity.norm(), Bearing(velocity, motion));
}

std::string Terms(const v1::TargetScore& row) {
  std::vector<std::string> terms;
  for (const v1::ScoreTerm& term : row.terms()) {
    if (term.points() != 0)
      terms.push_back(StrFormat("%s %+.2f", Spaced(term.name()), term.points()));
  }
  return StrFormat("%.2f points (%s)", row.points(), absl::StrJoin(terms, ", "));
}

void TellRole(const v1::Explanation& why, std::vector<std::string>& out) {
  if (why.has_squad_id())
    out.push_back(
        StrCat("Its role in squad ", why.squad_id(), " is \"", Spaced(why.role()), "\"."));
}

void TellOptions(const char* who,
                 const google::protobuf::RepeatedPtrField<v1::WeighedOption>& options,
                 std::vector<std::string>& out) {
  for (const v1::WeighedOption& option : options) {
    std::vector<std::string> terms;
    for (const v1::CostTerm& term : option.terms()) {
      if (std::abs(term.cost()) >= 0.005F)
        terms.push_back(StrFormat("%s %+.2f", Spaced(term.name()), term.cost()));
    }
    out.push_back(StrFormat("%s %s \"%s\", at a cost of %.2f%s.", who,
                            option.chosen() ? "took" : "rejected", option.name(), option.cost(),
                            terms.empty() ? "" : " (" + absl::StrJoin(terms, ", ") + ")"));
  }
}

void TellLearnt(const v1::Explanation& why, std::vector<std::string>& out) {
  for (const v1::LearntFigure& figure : why.learnt()) {
    if (std::abs(figure.learnt() - figure.declared()) > 0.1F * std::abs(figure.declared()))
      out.push_back(StrFormat("It has learnt that %s is %.3g, where its sheet has %.3g.",
                              figure.field(), figure.learnt(), figure.declared()));
  }
}

void TellBareTarget(const v1::Explanation& why, const Namer& name_of,
                    std::vector<std::string>& out) {
  out.push_back(
      StrCat(why.has_target_id() ? "Its target is " + name_of(why.target_id()) : "It has no target",
             why.target_reason().empty() ? "" : ", because ", why.target_reason(), "."));
  TellRole(why, out);
}

void TellTargets(const v1::Explanation& why, const Namer& name_of, std::vector<std::string>& out) {
  if (!why.has_target_id())
    out.emplace_back(why.targets().empty()
                         ? "It knows of no enemy."
                         : StrCat("It has no target, because ", why.target_reason(), "."));
  TellRole(why, out);
  if (why.target_unseen_s() > 0)
    out.push_back(StrFormat("Nobody has seen its target for %.1f s.", why.target_unseen_s()));
  for (const v1::TargetScore& row : why.targets()) {
    const std::string name = name_of(row.ship_id());
    if (!row.ruled_out_by().empty()) {
      out.push_back(StrCat("It ruled out ", name, ", because ", RuledOut(row.ruled_out_by()), "."));
    } else if (why.has_target_id() && row.ship_id() == why.target_id()) {
      out.push_back(StrCat("Its target is ", name, ", because ", why.target_reason(),
                           row.terms().empty() ? "" : ": " + Terms(row), "."));
    } else {
      out.push_back(StrCat("It passed over ", name, ", with ", Terms(row), "."));
    }
  }
}

void TellMotion(const v1::Explanation& why, const pilot::Motion& motion, const Frame& frame,
                std::vector<std::string>& out) {
  const Vec3 wanted = frame.Vector(FromProto(why.wanted_velocity())).cast<float>();
  const Vec3 chosen = frame.Vector(FromProto(why.chosen_velocity())).cast<float>();
  out.push_back(StrCat(
      "It wants ", Going(wanted, motion),
      why.route().empty() || why.has_airwork() ? "" : ", along a route round the level's walls",
      "."));
  if ((chosen - wanted).norm() < 0.05F) {
    out.emplace_back("Avoidance left that as it is.");
  } else {
    const float off_deg = pilot::AngleBetween(wanted, chosen) / pilot::Radians(1);
    const bool turned = off_deg >= 1 && std::min(wanted.norm(), chosen.norm()) >= 0.5F;
    out.push_back(
        StrCat("Avoidance chose ", Going(chosen, motion), " instead",
               turned ? StrFormat(", %.0f degrees off the wanted direction.", off_deg) : "."));
  }
  if (why.turn_blocked())
    out.emplace_back("It keeps its nose from turning, because the hull has no room to swing.");
}

void TellResponse(const v1::Explanation& why, bool is_aircraft, std::vector<std::string>& out) {
  if (why.response().empty() || why.response() == "none") return;
  out.push_back(Phrase(
      {{"ordinary",
        "A danger arc has triggered, so it looks for the gap nearest to where it wants to go."},
       {"drastic", "A collision is close, so it drops what it wanted and only gets clear."},
       {"slow_down",
        is_aircraft ? "It is near its greatest speed, so it throttles back and raises the nose."
                    : "The danger arcs leave no gap, so it slows down."},
       {"nose_down", "It is running out of speed, so it lowers the nose."},
       {"give_way", "It is about to pass too near to a ship, so it gives way."},
       {"pull_up", "Any later, and it could not keep clear of the ground, so it pulls away."},
       {"outrun_missile", "A missile is coming from far off, so it turns away to outlast it."},
       {"beam_missile", "A missile is coming that it cannot outrun, so it keeps that abeam."},
       {"evade_missile", "A missile is close, so it moves across the missile's path."}},
      why.response()));
}

void TellAirwork(const v1::Airwork& air, std::vector<std::string>& out) {
  out.push_back(StrFormat("It flies at %.0f m/s and pulls %.1f g, of the %.1f g that it could.",
                          air.airspeed_mps(), air.load_g(), air.available_load_g()));
  out.push_back(StrFormat(
      "It has learnt that here it stalls at %.0f m/s, turns best at %.0f and climbs best at %.0f.",
      air.stall_speed_mps(), air.best_turn_speed_mps(), air.best_climb_speed_mps()));
}

void TellWeapons(const v1::Explanation& why, const std::vector<std::string>& names,
                 const Namer& name_of, std::vector<std::string>& out) {
  if (why.weapons_size() <= 1) {
    return out.push_back(why.hold_fire_reason().empty()
                             ? "It is firing."
                             : StrCat("It holds fire, because ", why.hold_fire_reason(), "."));
  }
  for (int i = 0; i < why.weapons_size(); ++i) {
    const v1::WeaponStatus& weapon = why.weapons(i);
    const std::string mark =
        weapon.has_target_id() ? ", on " + name_of(weapon.target_id()) + "," : "";
    out.push_back(StrCat("Weapon ", i, i < std::ssize(names) ? " (" + names[i] + ")" : "", mark,
                         weapon.hold_reason().empty() ? " is firing" : " holds, because ",
                         weapon.hold_reason(), "."));
  }
}

// Those that count against the wanted path: the worst of the level, and every ship.
void TellDangers(const v1::Explanation& why, const pilot::Motion& motion, const Frame& frame,
                 const Namer& name_of, std::vector<std::string>& out) {
  const auto tell = [&](const v1::Danger& danger) {
    if (danger.severity() <= 0) return;
    const std::string what =
        StrCat(danger.has_ship_id() ? name_of(danger.ship_id()) : "a surface of the level", ", ",
               Bearing(pilot::Between(motion.position, frame.Point(FromProto(danger.position()))),
                       motion));
    out.push_back(danger.gap_m() < 0
                      ? StrFormat("The wanted path would hit %s, in %.1f s.", what, danger.in_s())
                      : StrFormat("The wanted path would pass %.1f m from %s, in %.1f s, which is "
                                  "closer than it likes.",
                                  danger.gap_m(), what, danger.in_s()));
  };
  const v1::Danger* wall = nullptr;
  for (const v1::Danger& danger : why.dangers()) {
    if (danger.has_ship_id()) {
      tell(danger);
    } else if (wall == nullptr || danger.gap_m() < wall->gap_m()) {
      wall = &danger;
    }
  }
  if (wall != nullptr) tell(*wall);
}

}  // namespace

std::vector<std::string> Sentences(const Reasons& reasons, const pilot::Ship& ship,
                                   const Frame& frame, const Namer& name_of) {
  const v1::Explanation& why = *reasons.why;
  std::vector<std::string> out = {StrFormat("It has been %s for %.1f s, because %s.",
                                            Doing(why.state()), why.state_age_s(),
                                            why.state_reason())};
  if (!why.maneuver().empty()) {
    out.push_back(StrCat("Its manoeuvre is \"", Spaced(why.maneuver()), "\", because ",
                         why.maneuver_reason(), "."));
  }
  if (why.state() == "bail_out") return out;
  if (!reasons.has_detail()) {
    TellBareTarget(why, name_of, out);
  } else {
    TellTargets(why, name_of, out);
    TellMotion(why, ship.motion, frame, out);
    const bool stands = why.state() == "parked" || why.state() == "taxi";
    if (why.has_airwork() && !stands) TellAirwork(why.airwork(), out);
    TellDangers(why, ship.motion, frame, name_of, out);
    TellOptions("Avoidance", why.avoidance_options(), out);
    TellOptions("Foresight", why.foresight_options(), out);
    TellLearnt(why, out);
  }
  if (reasons.source == Reasons::Source::kOutline) return out;
  TellResponse(why, ship.vehicle->sheet.has_fixed_wing(), out);
  TellWeapons(why, WeaponNames(*ship.vehicle), name_of, out);
  if (!why.has_leader_id()) return out;
  const std::string leader = name_of(why.leader_id());
  for (std::string& line : out)
    absl::StrReplaceAll({{"its squad's leader", leader}, {"its leader", leader}}, &line);
  return out;
}

std::string Printable(const std::string& name) {
  std::string text;
  for (size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    const bool c1 =
        byte == 0xC2 && i + 1 < name.size() && static_cast<unsigned char>(name[i + 1]) < 0xA0;
    text += c1 || byte < 0x20 || byte == 0x7F ? ' ' : name[i];
    i += c1 ? 1 : 0;
  }
  return text;
}

}  // namespace sortie::server
