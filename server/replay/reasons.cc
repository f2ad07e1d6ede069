#include "server/replay/reasons.h"

namespace sortie::server {
namespace {

using google::protobuf::FieldDescriptor;

// Detail is inferred once every analogue control has been this near to the recorded one, as a
// share of its travel or of its value, for this long. Looser, and it is more often wrong.
constexpr double kNearShare = 0.1;
constexpr double kNearForS = 0.5;

// A column that is left out holds zeros.
double Cell(const v1::Controls& controls, const FieldDescriptor* column, int row) {
  const google::protobuf::Reflection& reflection = *v1::Controls::GetReflection();
  if (row >= reflection.FieldSize(controls, column)) return 0;
  switch (column->cpp_type()) {
    case FieldDescriptor::CPPTYPE_FLOAT:
      return reflection.GetRepeatedFloat(controls, column, row);
    case FieldDescriptor::CPPTYPE_UINT32:
      return reflection.GetRepeatedUInt32(controls, column, row);
    case FieldDescriptor::CPPTYPE_BOOL:
      return reflection.GetRepeatedBool(controls, column, row) ? 1 : 0;
    default:
      return 0;
  }
}

bool DecidesTheSame(const v1::Decision& decision, const v1::Explanation& why) {
  return decision.state() == why.state() && decision.maneuver() == why.maneuver() &&
         decision.has_target_id() == why.has_target_id() &&
         decision.target_id() == why.target_id() && decision.response() == why.response();
}

bool HasTheSameWords(const v1::Decision& decision, const v1::Explanation& why) {
  return decision.state_reason() == why.state_reason() &&
         decision.maneuver_reason() == why.maneuver_reason() &&
         decision.target_reason() == why.target_reason() &&
         decision.hold_fire_reason() == why.hold_fire_reason() && decision.role() == why.role();
}

void Overwrite(const v1::Decision& decision, v1::Explanation& why) {
  why.set_ship_id(decision.ship_id());
  why.set_state(decision.state());
  why.set_state_reason(decision.state_reason());
  why.set_maneuver(decision.maneuver());
  why.set_maneuver_reason(decision.maneuver_reason());
  if (decision.has_target_id()) why.set_target_id(decision.target_id());
  why.set_target_reason(decision.target_reason());
  why.set_response(decision.response());
  why.set_hold_fire_reason(decision.hold_fire_reason());
  why.set_role(decision.role());
  decision.role().empty() ? why.clear_squad_id() : why.set_squad_id(decision.squad_id());
}

void Outline(const v1::Explanation& why, v1::Explanation& out) {
  out.Clear();
  out.set_ship_id(why.ship_id());
  out.set_state(why.state());
  out.set_state_reason(why.state_reason());
  out.set_state_age_s(why.state_age_s());
  if (why.has_target_id()) out.set_target_id(why.target_id());
  out.set_target_reason(why.target_reason());
}

}  // namespace

void ReasonFinder::Update(const v1::Exchange& recorded, const v1::Reply& again,
                          const pilot::World& world, absl::FunctionRef<bool(uint64_t)> wanted) {
  now_s_ = world.now_s();
  const v1::Reply& reply = recorded.response().reply();
  for (auto& [id, track] : tracks_) track.recomputed = track.asked_for = nullptr;
  for (const uint64_t id : reply.commands().ship_ids()) {
    const pilot::Ship* ship = wanted(id) ? world.Find(id) : nullptr;
    if (ship != nullptr && tracks_[id].ship != ship->handle) tracks_[id] = {.ship = ship->handle};
  }
  const auto for_each = [&](const auto& rows, auto take) {
    for (const auto& row : rows) {
      if (const auto found = tracks_.find(row.ship_id()); found != tracks_.end())
        take(row, found->second);
    }
  };
  for_each(recorded.decisions(), [&](const v1::Decision& change, Track& track) {
    track.decision.MergeFrom(change);
    if (change.has_state_age_s()) track.state_since_s = now_s_ - change.state_age_s();
  });
  for_each(again.explanations(), [](const auto& why, Track& track) { track.recomputed = &why; });
  for_each(reply.explanations(), [](const auto& why, Track& track) { track.asked_for = &why; });
  CompareCommands(reply.commands(), again.commands());
}

void ReasonFinder::CompareCommands(const v1::Controls& recorded, const v1::Controls& again) {
  absl::flat_hash_map<uint64_t, int> rows_again;
  for (int row = 0; row < again.ship_ids_size(); ++row) {
    if (tracks_.contains(again.ship_ids(row))) rows_again[again.ship_ids(row)] = row;
  }
  const google::protobuf::Descriptor& columns = *v1::Controls::descriptor();
  for (int row = 0; row < recorded.ship_ids_size(); ++row) {
    const auto row_again = rows_again.find(recorded.ship_ids(row));
    if (row_again == rows_again.end()) continue;
    Track& track = tracks_[row_again->first];
    for (int i = 0; i < columns.field_count(); ++i) {
      const FieldDescriptor* column = columns.field(i);
      const double was = Cell(recorded, column, row);
      const double is = Cell(again, column, row_again->second);
      if (was == is) continue;
      track.has_differed = true;
      if (column->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT &&
          !(std::abs(was - is) <= kNearShare * std::max(1.0, std::abs(is))))
        track.strayed_at_s = now_s_;
    }
  }
}

Reasons ReasonFinder::Of(uint64_t ship_id) const {
  using enum Reasons::Source;
  const auto found = tracks_.find(ship_id);
  if (found == tracks_.end()) return {};
  const Track& track = found->second;
  const v1::Decision& decision = track.decision;
  const bool is_stored = decision.has_state();
  if (track.recomputed != nullptr && !track.has_differed) {
    if (!is_stored) return {kWhole, track.recomputed};
    if (DecidesTheSame(decision, *track.recomputed)) {
      if (HasTheSameWords(decision, *track.recomputed)) return {kWhole, track.recomputed};
      merged_ = *track.recomputed;
      Overwrite(decision, merged_);
      return {kWhole, &merged_};
    }
  }
  if (track.asked_for != nullptr) return {kWhole, track.asked_for};
  if (is_stored) {
    merged_.Clear();
    Overwrite(decision, merged_);
    merged_.set_state_age_s(static_cast<float>(now_s_ - track.state_since_s));
    return {kStored, &merged_};
  }
  if (track.recomputed == nullptr) return {};
  if (now_s_ - track.strayed_at_s >= kNearForS) return {kInferred, track.recomputed};
  Outline(*track.recomputed, merged_);
  return {kOutline, &merged_};
}

}  // namespace sortie::server
