#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sortie/v1/squad.pb.h"

namespace sortie::pilot {

// Which teams are at peace, and which are allies. Teams that stand alike to all others are grouped,
// so that a coalition of many costs no more than one team. A group is named for its lowest team.
class Relations {
 public:
  using Groups = absl::flat_hash_map<uint32_t, uint32_t>;  // By team, for all but the lowest.

  void Set(uint32_t a, uint32_t b, v1::SetRelation::Relation relation);
  // Brings the groups up to date, and returns whether they have changed.
  bool Commit();
  // Of pairs that are not enemies.
  size_t size() const { return peace_.size() / 2; }
  bool Has(uint32_t a, uint32_t b) const { return peace_.contains({a, b}); }

  bool AreEnemies(uint32_t a, uint32_t b) const {
    return a != b && a != 0 && b != 0 && (peace_.empty() || !Has(a, b));
  }
  bool AreAllies(uint32_t a, uint32_t b) const {
    if (a == b || a == 0 || b == 0) return a == b;
    const auto found = peace_.find({a, b});
    return found != peace_.end() && found->second;
  }

  // The teams of a bloc have the same enemies.
  uint32_t BlocOf(uint32_t team) const { return GroupOf(blocs_, team); }
  // Those of a radio net have the same allies.
  uint32_t NetOf(uint32_t team) const { return GroupOf(nets_, team); }
  const Groups& nets() const { return nets_; }
  // Its own net, and those of its allies.
  template <class Visit>
  void VisitNets(uint32_t team, Visit visit) const {
    const auto found = allied_nets_.find(NetOf(team));
    if (found == allied_nets_.end()) return visit(team);
    for (const uint32_t net : found->second) visit(net);
  }
  // Counts the changes to the groups.
  uint32_t edition() const { return edition_; }

  static uint32_t GroupOf(const Groups& groups, uint32_t team) {
    if (groups.empty()) return team;
    const auto found = groups.find(team);
    return found != groups.end() ? found->second : team;
  }

 private:
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, bool> peace_;  // Whether they are allies too.
  bool edited_ = false;
  uint32_t edition_ = 0;
  Groups blocs_;
  Groups nets_;
  absl::flat_hash_map<uint32_t, std::vector<uint32_t>> allied_nets_;  // By net.
};

}  // namespace sortie::pilot
