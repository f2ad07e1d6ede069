#include "client_sdk/src/restoration.h"

#include <algorithm>
#include <utility>

#include "client_sdk/src/convert.h"

namespace sortie::sdk {

Restoration::Restoration(Ledger::Snapshot snapshot, uint64_t tick)
    : snapshot_(std::move(snapshot)) {
  for (const auto& page : snapshot_.pages) {
    for (const auto& record : page->slots) {
      if (record) records_.push_back(record.get());
    }
  }
  std::ranges::sort(records_, {}, [](const Ledger::Record* record) {
    return std::pair(record->section, record->line_number);
  });
  outbox_.Open();
  outbox_.SetNextNumber(tick);
}

void Restoration::ShiftOriginTo(const Vec3& origin) {
  Vec3 shift = origin;
  Shift(std::exchange(origin_, origin), shift);
  if (shift.x != 0 || shift.y != 0 || shift.z != 0)
    Write(shift, outbox_.AddChange().mutable_shift_origin()->mutable_origin());
}

void Restoration::Define(const Definitions::Definition& definition) {
  if (std::exchange(defined_[Definitions::KeyOf(*definition)], definition) != definition)
    outbox_.AddChange() = *definition;
}

void Restoration::Add(const Ledger::Record& record) {
  for (const auto& chunk : record.chunks) outbox_.AddChunk(chunk);
  if (record.section == Ledger::Section::kShapes) return;
  if (record.section == Ledger::Section::kDefinitions) return Define(record.change);
  for (const auto& definition : record.definitions) {
    if (definition) Define(definition);
  }
  ShiftOriginTo(*record.origin);
  v1::Change& change = outbox_.AddChange() = *record.change;
  if (!record.points_passed) return;
  v1::Order& order = *change.mutable_give_orders()->mutable_orders(0);
  order.has_patrol() ? order.mutable_patrol()->set_points_passed(*record.points_passed)
                     : order.mutable_follow_path()->set_points_passed(*record.points_passed);
}

std::shared_ptr<const v1::FlyRequest> Restoration::Next() {
  while (!outbox_.has_before_tick() && next_ < records_.size()) Add(*records_[next_++]);
  if (outbox_.has_before_tick()) return outbox_.TakeBeforeTick();
  if (outbox_.is_open()) {
    ShiftOriginTo(snapshot_.origin);
    last_ = outbox_.Close();
  }
  if (last_.empty()) return nullptr;
  std::shared_ptr<const v1::FlyRequest> request = std::move(last_.front());
  last_.pop_front();
  return request;
}

}  // namespace sortie::sdk
