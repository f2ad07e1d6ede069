#include "proto/repertoire.h"

#include <cmath>

#include "proto/presets.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace sortie {
namespace {

using Names = google::protobuf::RepeatedPtrField<std::string>;

template <class Table, class Fits>
std::vector<std::string> NamesIn(const Table& table, Fits fits) {
  std::vector<std::string> names;
  for (const auto& row : table) {
    if (fits(row)) names.emplace_back(row.name);
  }
  return names;
}

std::vector<std::string> StatesThatAre(StateRow::Freedom freedom) {
  return NamesIn(kStates, [&](const StateRow& row) { return (row.freedom & freedom) != 0; });
}

SheetFault BadEntry(const char* list, int index, const std::string& name, const std::string& why) {
  const std::string field = absl::StrCat(list, "[", index, "]");
  return {field, absl::StrCat(field, " is \"", name.substr(0, 40), "\"", why)};
}

// `refusal` is said of a state that exists, but is not `allowed`.
std::optional<SheetFault> CheckNames(const char* list, const Names& given,
                                     const std::vector<std::string>& allowed,
                                     const char* refusal = "") {
  for (int i = 0; i < given.size(); ++i) {
    if (std::ranges::count(allowed, given[i]) > 0) continue;
    const bool is_a_state = std::ranges::count(kStates, given[i], &StateRow::name) > 0;
    return BadEntry(
        list, i, given[i],
        absl::StrCat(is_a_state ? refusal : "", "; use one of ", absl::StrJoin(allowed, ", ")));
  }
  return std::nullopt;
}

std::optional<SheetFault> CheckRepeats(const char* list, const Names& given) {
  for (int i = 0; i < given.size(); ++i) {
    if (std::count(given.begin(), given.begin() + i, given[i]) > 0)
      return BadEntry(list, i, given[i], " again; name each state once");
  }
  return std::nullopt;
}

}  // namespace

Skill SkillOf(const v1::Doctrine& doctrine) {
  return static_cast<Skill>(static_cast<int>(Skill::kEasy) + std::lround(PlaceOf(doctrine)));
}

std::optional<SheetFault> CheckRepertoire(const v1::Doctrine& doctrine) {
  const auto is_a_choice = [](const ManeuverRow& row) { return row.from != Skill::kAlways; };
  if (auto fault = CheckNames("airmanship.maneuvers", doctrine.airmanship().maneuvers(),
                              NamesIn(kWingManeuvers, is_a_choice)))
    return fault;
  const Names& off = doctrine.states().off();
  const Names& order = doctrine.states().order();
  if (auto fault = CheckNames("states.off", off, StatesThatAre(StateRow::kOptional),
                              ", which cannot be switched off"))
    return fault;
  if (auto fault = CheckNames("states.order", order, StatesThatAre(StateRow::kMovable),
                              ", which cannot be moved"))
    return fault;
  if (auto fault = CheckRepeats("states.off", off)) return fault;
  if (auto fault = CheckRepeats("states.order", order)) return fault;
  for (int i = 0; i < order.size(); ++i) {
    if (std::ranges::count(off, order[i]) > 0)
      return BadEntry("states.order", i, order[i],
                      ", which is also in states.off; keep one of the two");
  }
  if (order.size() == 1)
    return BadEntry("states.order", 0, order[0],
                    " alone; add the state that it should come before");
  return std::nullopt;
}

std::vector<uint8_t> RankStates(const v1::Doctrine& doctrine, std::span<const StateRow> table) {
  const Names& order = doctrine.states().order();
  const Skill skill = SkillOf(doctrine);
  std::vector<uint8_t> rows;
  rows.reserve(table.size());
  for (size_t row = 0; row < table.size(); ++row) {
    const char* name = table[row].name;
    if ((table[row].from <= skill || std::ranges::count(order, name) > 0) &&
        std::ranges::count(doctrine.states().off(), name) == 0)
      rows.push_back(static_cast<uint8_t>(row));
  }
  // From the last to the first, each is moved up to just before the next, unless it is before it.
  const auto place_of = [&](const std::string& name) {
    return std::ranges::find(rows, name, [&](uint8_t row) { return table[row].name; });
  };
  for (int i = order.size() - 2; i >= 0; --i) {
    const auto place = place_of(order[i]);
    const auto next = place_of(order[i + 1]);
    if (place < next) continue;
    // Those that a pilot cannot do without stay ahead of it, unless the doctrine ranks them itself.
    std::stable_partition(next, place + 1, [&, moved = *place](uint8_t row) {
      return row == moved || ((table[row].freedom & StateRow::kOptional) == 0 &&
                              std::ranges::count(order, table[row].name) == 0);
    });
  }
  return rows;
}

}  // namespace sortie
