#include "pilot/sense/lookout.h"

namespace sortie::pilot {
namespace {

struct LookoutTuning {
  // Enemies in the air that one look finds. Those on the ground get the rest of
  // ShipIndex::kMaxFound, so more leaves fewer for them.
  size_t most_noticed = 16;
  // So that a look costs no more in a crowd. Fewer, and hidden ships use up the look.
  size_t most_tried = 64;
};
constexpr LookoutTuning kLookout;

}  // namespace

void Lookout::Look(const Scene& scene, const Contacts& contacts, const Looker& looker) {
  const Ship& self = looker.ship;
  const auto senses = [&](ShipHandle handle) {
    const Ship* ship = Find(scene.ships, handle);
    return ship != nullptr && ship->present &&
           contacts.Override(self.team, handle) != v1::SetVisibility::VISIBILITY_HIDDEN &&
           Senses(scene, looker, *ship, handle == self.target);
  };
  const auto look = [&](bool at_the_ground, size_t count) {
    const Realm realm = at_the_ground ? Realm::kGround : Realm::kAir;
    const auto notices = [&](ShipHandle handle) {
      return handle != self.target &&
             (!scene.any_grounded || (Find(scene.ships, handle) != nullptr &&
                                      scene.ships[handle.slot].grounded() == at_the_ground)) &&
             senses(handle);
    };
    return scene.index.Nearest({.asker = &self,
                                .from = self.motion.position,
                                .within_m = SenseLimit(looker),
                                .side = ShipIndex::Side::kEnemies,
                                .count = count,
                                .accepts = notices,
                                .realm = scene.any_grounded ? realm : Realm::kAny,
                                .most_tried = kLookout.most_tried});
  };
  seen_.clear();
  seen_.reserve(ShipIndex::kMaxFound);
  for (const ShipHandle handle : look(false, kLookout.most_noticed)) seen_.push_back(handle);
  // Apart, so that a convoy does not take up the eyes that a fighter needs.
  if (scene.any_grounded) {
    for (const ShipHandle handle : look(true, ShipIndex::kMaxFound - kLookout.most_noticed - 1))
      seen_.push_back(handle);
  }
  if (senses(self.target)) seen_.push_back(self.target);
}

}  // namespace sortie::pilot
