#include "client_sdk/src/outbox.h"

#include <utility>

namespace sortie::sdk {
namespace {

// With the change that passes it, this is still within the least --max-message-mb.
constexpr size_t kChangeBytesPerMessage = 200'000;

}  // namespace

Outbox::Requests Outbox::Close() {
  Seal();
  ClearNews();
  is_open_ = false;
  return std::exchange(before_tick_, {});
}

v1::Change& Outbox::AddChange() {
  if (!is_open_) {
    dropped_.Clear();
    return dropped_;
  }
  ++changes_added_;
  if (!tick().changes().empty()) change_bytes_ += tick().changes().rbegin()->ByteSizeLong();
  if (change_bytes_ >= kChangeBytesPerMessage) Seal();
  return *tick().add_changes();
}

void Outbox::AddChunk(std::shared_ptr<const v1::FlyRequest> chunk) {
  if (is_open_) before_tick_.push_back(std::move(chunk));
}

void Outbox::Seal() {
  change_bytes_ = 0;
  if (tick().changes().empty()) return;
  auto request = std::make_shared<v1::FlyRequest>();
  request->mutable_changes()->set_tick(next_number_);
  request->mutable_changes()->mutable_changes()->Swap(tick().mutable_changes());
  before_tick_.push_back(std::move(request));
}

std::shared_ptr<const v1::FlyRequest> Outbox::TakeBeforeTick() {
  std::shared_ptr<const v1::FlyRequest> request = std::move(before_tick_.front());
  before_tick_.pop_front();
  return request;
}

void Outbox::ClearNews() {
  tick().clear_shots();
  tick().clear_hits();
  tick().clear_contacts();
  if (tick().has_whiskers()) tick().mutable_whiskers()->Clear();
}

void Outbox::ClearTick() {
  ClearNews();
  change_bytes_ = 0;
  tick().clear_changes();
  tick().mutable_states()->Clear();
  tick().mutable_applied()->Clear();
  tick().clear_explain_ids();
  tick().clear_memory_ids();
  if (tick().has_steering()) tick().mutable_steering()->Clear();
}

}  // namespace sortie::sdk
