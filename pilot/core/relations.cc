#include "pilot/core/relations.h"

#include <algorithm>
#include <map>
#include <utility>

namespace sortie::pilot {
namespace {

// By team: itself and some others.
using TeamCircles = std::map<uint32_t, std::vector<uint32_t>>;

Relations::Groups GroupAlike(TeamCircles& circles) {
  Relations::Groups groups;
  std::map<std::vector<uint32_t>, uint32_t> lowest;
  for (auto& [team, circle] : circles) {
    circle.push_back(team);
    std::ranges::sort(circle);
    const uint32_t group = lowest.try_emplace(circle, team).first->second;
    if (group != team) groups[team] = group;
  }
  return groups;
}

}  // namespace

void Relations::Set(uint32_t a, uint32_t b, v1::SetRelation::Relation relation) {
  const bool allied = relation == v1::SetRelation::RELATION_ALLY;
  for (const auto& pair : {std::pair(a, b), std::pair(b, a)}) {
    if (relation <= v1::SetRelation::RELATION_ENEMY) {
      edited_ = peace_.erase(pair) > 0 || edited_;
    } else {
      const auto [at, is_new] = peace_.try_emplace(pair, allied);
      edited_ = std::exchange(at->second, allied) != allied || is_new || edited_;
    }
  }
}

bool Relations::Commit() {
  if (!std::exchange(edited_, false)) return false;
  TeamCircles at_peace;
  TeamCircles allies;
  for (const auto& [pair, allied] : peace_) {
    if (pair.first == 0 || pair.second == 0) continue;
    at_peace[pair.first].push_back(pair.second);
    if (allied) allies[pair.first].push_back(pair.second);
  }
  const Groups old_blocs = std::exchange(blocs_, GroupAlike(at_peace));
  const Groups old_nets = std::exchange(nets_, GroupAlike(allies));
  allied_nets_.clear();
  for (auto& [team, circle] : allies) {
    if (NetOf(team) != team) continue;
    std::erase_if(circle, [&](uint32_t ally) { return NetOf(ally) != ally; });
    allied_nets_[team] = std::move(circle);
  }
  if (blocs_ == old_blocs && nets_ == old_nets) return false;
  ++edition_;
  return true;
}

}  // namespace sortie::pilot
