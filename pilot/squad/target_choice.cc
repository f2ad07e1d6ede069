#include "pilot/squad/target_choice.h"

#include "pilot/explain.h"
#include "pilot/squad/team_picture.h"

namespace sortie::pilot {
namespace {

constexpr float kOrderedPoints = 1000;
// A target that has been taken on is dropped only this much further out.
constexpr float kLetGoShare = 1.4F;

struct Term {
  const char* name;
  float points;
};
using Terms = std::array<Term, 8>;

// Null for a target that may be attacked.
const char* Filter(const Situation& situation, const TargetRules& rules, const Ship& contact) {
  if (rules.ordered) return contact.handle == rules.ordered ? nullptr : "not_the_ordered_target";
  if (!situation.vehicle().armed()) return "unarmed";
  if (rules.within_m <= 0) return "orders_forbid";
  const float within_m = rules.within_m * (contact.handle == rules.present ? kLetGoShare : 1);
  return Distance(situation.position(), contact.motion.position) > within_m ? "too_far" : nullptr;
}

float InterceptTime(const Situation& situation, const Ship& contact) {
  const Vec3 to_contact = Between(situation.position(), contact.motion.position);
  const Vec3 direction = UnitOr(to_contact, Vec3::UnitX());
  const float speed_mps = situation.vehicle().top_speed_mps;
  // Half of its present flight is taken to last, or scores would swing with every jink.
  const float closing_mps =
      std::max(speed_mps - contact.motion.velocity.dot(direction) / 2, speed_mps / 5);
  return to_contact.norm() / closing_mps +
         AngleBetween(Nose(situation.motion().world_from_body), direction) /
             situation.agility.turn_rate();
}

Terms Score(const Situation& situation, const TargetRules& rules, const Ship& contact) {
  const v1::Targeting& weights = situation.doctrine.targeting();
  const bool present = contact.handle == rules.present;
  const int others = situation.picture.Attackers(situation.self.team, contact) - (present ? 1 : 0);
  const bool hidden = !situation.level().Sees(situation.position(), contact.motion.position);
  return {{
      {"intercept", -InterceptTime(situation, contact) / weights.intercept_s_per_point()},
      {"speed", situation.picture.TopSpeed(contact) / weights.speed_mps_per_point()},
      {"damage", (1 - contact.health) * weights.damage_points()},
      {"crowding", static_cast<float>(std::max(0, others - 1)) * weights.crowding_points()},
      {"attacker", &contact == situation.attacker() ? weights.attacker_points() : 0},
      {"hidden", hidden ? weights.hidden_points() : 0},
      {"loyalty", present ? weights.loyalty_points() : 0},
      {"ordered", contact.handle == rules.ordered ? kOrderedPoints : 0},
  }};
}

void SortTable(v1::Explanation& why) {
  std::stable_sort(why.mutable_targets()->pointer_begin(), why.mutable_targets()->pointer_end(),
                   [](const v1::TargetScore* a, const v1::TargetScore* b) {
                     return std::pair(a->ruled_out_by().empty(), a->points()) >
                            std::pair(b->ruled_out_by().empty(), b->points());
                   });
}

}  // namespace

ShipHandle ChooseTarget(const Situation& situation, const TargetRules& rules) {
  v1::Explanation* why = situation.why;
  if (why != nullptr) why->clear_targets();
  // The answer is known without scoring, unless the table is wanted.
  if (why == nullptr && (rules.ordered || rules.within_m <= 0)) return rules.ordered;

  std::array<const Ship*, ShipIndex::kMaxFound + 3> contacts{};
  size_t count = 0;
  const auto consider = [&](ShipHandle handle) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr || std::ranges::find(contacts, ship) != contacts.end()) return;
    if (handle == rules.ordered || (ship->present && ship->IsEnemyOf(situation.self))) {
      contacts[count++] = ship;
    }
  };
  for (const ShipHandle handle : {rules.ordered, rules.present, situation.self.attacker})
    consider(handle);
  for (const ShipHandle handle : situation.scene.index.Nearest({.asker = &situation.self,
                                 .from = situation.position(),
                                 .side = ShipIndex::Side::kEnemies})) {
    consider(handle);
  }

  ShipHandle best;
  float best_points = -kFar;
  for (const Ship* contact : std::span(contacts).first(count)) {
    v1::TargetScore* row = why != nullptr ? why->add_targets() : nullptr;
    if (row != nullptr) row->set_ship_id(contact->id);
    if (const char* filter = Filter(situation, rules, *contact)) {
      if (row != nullptr) row->set_ruled_out_by(filter);
      continue;
    }
    float points = 0;
    for (const Term& term : Score(situation, rules, *contact)) {
      points += term.points;
      if (row == nullptr) continue;
      v1::ScoreTerm& cell = *row->add_terms();
      cell.set_name(term.name);
      cell.set_points(term.points);
      row->set_points(points);
    }
    if (points <= best_points) continue;
    best = contact->handle;
    best_points = points;
  }
  if (why != nullptr) SortTable(*why);
  return rules.ordered ? rules.ordered : best;
}

}  // namespace sortie::pilot
