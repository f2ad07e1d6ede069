#include "pilot/engine/repertoires.h"

#include "proto/repertoire.h"

namespace sortie::pilot {

#define SORTIE_STATE(name, Class, ...) const State& Class##State();
#include "proto/repertoire/states.inc"
#undef SORTIE_STATE

namespace {

constexpr std::array kStateObjects = {
#define SORTIE_STATE(name, Class, ...) Class##State,
#include "proto/repertoire/states.inc"
#undef SORTIE_STATE
};

Repertoire RepertoireOf(std::span<const uint8_t> rows) {
  Repertoire repertoire;
  std::vector<NamedState>* list = &repertoire.ranked;
  for (const uint8_t row : rows) {
    list->push_back({kStates[row].name, &kStateObjects[row]()});
    if (kStateObjects[row] == HoldState) list = &repertoire.overlays;
  }
  return repertoire;
}

}  // namespace

std::shared_ptr<const Repertoire> Repertoires::Of(const v1::Doctrine& doctrine) {
  const std::vector<uint8_t> rows = RankStates(doctrine);
  if (const auto found = by_ranking_.find(rows); found != by_ranking_.end()) return found->second;
  // A host may redefine its doctrines without end. The ships keep the lists that they use.
  constexpr size_t kMostKept = 64;
  if (by_ranking_.size() == kMostKept) by_ranking_.clear();
  return by_ranking_[rows] = std::make_shared<const Repertoire>(RepertoireOf(rows));
}

}  // namespace sortie::pilot
