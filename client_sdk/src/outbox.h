#pragma once

#include <deque>
#include <memory>

#include "sortie/v1/service.pb.h"

namespace sortie::sdk {

// What has yet to be sent on the present stream. With no stream it keeps nothing, since the next
// one is told the world from the ledger.
class Outbox {
 public:
  using Requests = std::deque<std::shared_ptr<const v1::FlyRequest>>;

  bool is_open() const { return is_open_; }
  void Open() { is_open_ = true; }
  // Returns what it held, which may take long to free.
  Requests Close();

  // Changes gather in the tick, over several of the host's ticks if the stream is busy. When there
  // are too many for one small message, they go ahead of it. Valid until the next call.
  v1::Change& AddChange();
  void AddChunk(std::shared_ptr<const v1::FlyRequest> chunk);
  // The number of the tick that the changes from now on belong to.
  void SetNextNumber(uint64_t number) { next_number_ = number; }
  uint64_t next_number() const { return next_number_; }
  uint64_t changes_added() const { return changes_added_; }

  bool has_before_tick() const { return !before_tick_.empty(); }
  std::shared_ptr<const v1::FlyRequest> TakeBeforeTick();

  v1::Tick& tick() { return *next_tick_.mutable_tick(); }
  const v1::FlyRequest& tick_request() const { return next_tick_; }
  // Keeps the storage of the columns.
  void ClearTick();

 private:
  // Sends the tick's changes ahead of it.
  void Seal();
  void ClearNews();

  bool is_open_ = false;
  Requests before_tick_;
  v1::FlyRequest next_tick_;
  size_t change_bytes_ = 0;  // In the tick, without the last.
  uint64_t next_number_ = 1;
  uint64_t changes_added_ = 0;
  v1::Change dropped_;
};

}  // namespace sortie::sdk
