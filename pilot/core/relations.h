#pragma once

#include <cstdint>
#include <map>

#include "sortie/v1/squad.pb.h"

namespace sortie::pilot {

class Relations {
 public:
  void Set(uint32_t a, uint32_t b, v1::SetRelation::Relation relation) {
    for (const auto& pair : {std::pair(a, b), std::pair(b, a)}) {
      if (relation <= v1::SetRelation::RELATION_ENEMY) {
        peace_.erase(pair);
      } else {
        peace_[pair] = relation == v1::SetRelation::RELATION_ALLY;
      }
    }
  }
  size_t size() const { return peace_.size() / 2; }

  bool AreEnemies(uint32_t a, uint32_t b) const {
    return a != b && a != 0 && b != 0 && (peace_.empty() || !peace_.contains({a, b}));
  }
  bool AreAllies(uint32_t a, uint32_t b) const {
    if (a == b || a == 0 || b == 0) return a == b;
    const auto found = peace_.find({a, b});
    return found != peace_.end() && found->second;
  }
  // The team itself, and then each of its allies.
  template <class Visit>
  void VisitAllies(uint32_t team, Visit visit) const {
    visit(team);
    for (auto at = peace_.lower_bound({team, 0}); at != peace_.end() && at->first.first == team;
         ++at) {
      if (at->second) visit(at->first.second);
    }
  }

 private:
  std::map<std::pair<uint32_t, uint32_t>, bool> peace_;  // Whether they are allies too.
};

}  // namespace sortie::pilot
