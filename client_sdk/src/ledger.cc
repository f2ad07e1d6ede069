#include "client_sdk/src/ledger.h"

#include <utility>

namespace sortie::sdk {

Ledger::Line& Ledger::Line::operator=(Line&& other) noexcept {
  std::swap(ledger_, other.ledger_);
  std::swap(slot_, other.slot_);
  return *this;
}

Ledger::Line::~Line() {
  if (empty()) return;
  ledger_->Writable(slot_).reset();
  ledger_->free_slots_.push_back(slot_);
}

const Ledger::Record& Ledger::Line::record() const {
  return *ledger_->pages_[slot_ / kSlotsPerPage]->slots[slot_ % kSlotsPerPage];
}

std::shared_ptr<const Ledger::Record>& Ledger::Writable(size_t slot) {
  std::shared_ptr<Page>& page = pages_[slot / kSlotsPerPage];
  if (page->snapshots_before != snapshots_) {
    page = std::make_shared<Page>(*page);
    page->snapshots_before = snapshots_;
  }
  return page->slots[slot % kSlotsPerPage];
}

void Ledger::Write(Line& line, Record record) {
  record.line_number = line.empty() ? ++lines_ : line.record().line_number;
  record.tick = next_tick_;
  if (!record.origin) record.origin = origin_;
  if (line.empty()) {
    if (free_slots_.empty()) {
      if (slots_used_ % kSlotsPerPage == 0) pages_.push_back(std::make_shared<Page>());
      free_slots_.push_back(slots_used_++);
    }
    line.ledger_ = this;
    line.slot_ = free_slots_.back();
    free_slots_.pop_back();
  }
  Writable(line.slot_) = std::make_shared<const Record>(std::move(record));
}

void Ledger::Write(Line& line, Section section, v1::Change change) {
  Write(line, {section, std::make_shared<const v1::Change>(std::move(change))});
}

void Ledger::ShiftOrigin(const Vec3& origin) {
  origin_ = {origin_.x + origin.x, origin_.y + origin.y, origin_.z + origin.z};
}

Ledger::Snapshot Ledger::TakeSnapshot() {
  ++snapshots_;
  return {{pages_.begin(), pages_.end()}, origin_};
}

}  // namespace sortie::sdk
