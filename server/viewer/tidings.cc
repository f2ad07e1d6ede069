#include "server/viewer/tidings.h"

#include <cmath>

namespace sortie::server {
namespace {

// A host may send changes for ever without a tick.
constexpr size_t kMostTidings = 100'000;

std::optional<uint64_t> SubjectOf(const v1::Order& order) {
  const google::protobuf::FieldDescriptor* kind =
      v1::Order::descriptor()->FindFieldByNumber(order.kind_case());
  const google::protobuf::Message& task = v1::Order::GetReflection()->GetMessage(order, kind);
  for (int i = 0; i < task.GetDescriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = task.GetDescriptor()->field(i);
    if (field->is_repeated() || !std::string_view(field->name()).ends_with("_id")) continue;
    if (!field->has_presence() || task.GetReflection()->HasField(task, field))
      return task.GetReflection()->GetUInt64(task, field);
  }
  return std::nullopt;
}

}  // namespace

void Tidings::Take(const v1::Change& change) {
  if (change.has_place_airfield() || change.has_remove_airfield() || change.has_place_zone() ||
      change.has_remove_zone())
    ++sites_edition_;
  if (change.has_remove() && removed_.size() < kMostTidings)
    removed_.try_emplace(change.remove().ship_id(), change.remove().destroyed());
  const v1::GiveOrders& given = change.give_orders();
  bool is_appended = given.append();
  for (const v1::Order& order : given.orders()) {
    // A host may steer anew on every tick.
    if (order.kind_case() == v1::Order::KIND_NOT_SET || order.has_steer() ||
        orders_.size() == kMostTidings)
      continue;
    orders_.push_back(
        {given.ship_id(), given.has_squad_id() ? std::optional(given.squad_id()) : std::nullopt,
         order.id(), order.kind_case(), SubjectOf(order), std::exchange(is_appended, true)});
  }
}

void Tidings::Take(const v1::FlyRequest& request) {
  if (std::exchange(has_ticked_, request.has_tick())) {
    removed_.clear();
    orders_.clear();
  }
  for (const v1::Change& change :
       request.has_tick() ? request.tick().changes() : request.changes().changes())
    Take(change);
  const double now_s = request.tick().time_s();
  if (!request.has_tick() || !std::isfinite(now_s)) return;
  time_s_ = !host_time_s_ || *host_time_s_ == time_s_
                ? std::max(now_s, host_time_s_.value_or(now_s))
                : time_s_ + std::max(0.0, now_s - *host_time_s_);
  host_time_s_ = now_s;
}

}  // namespace sortie::server
