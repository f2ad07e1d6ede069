#pragma once

#include "server/gallery/outbox.h"
#include "server/viewer/chronicle.h"

namespace sortie::server {

// What one viewer is shown of a world in flight. It runs on that world's worker.
class Feed {
 public:
  explicit Feed(std::shared_ptr<Outbox> outbox);

  Outbox& outbox() const { return *outbox_; }
  // Before a tick: adds the ships that are to be explained, and says whether it needs summaries.
  bool AskFor(const v1::Tick& tick, std::vector<uint64_t>& ids);
  // After each message.
  void Show(const v1::FlyRequest& request, const Session& session);
  // What is left when the world ends.
  void Flush() { outbox_->Put(chronicle_.lines); }

 private:
  void WriteReasons(const Moment& moment, bool is_due);

  std::shared_ptr<Outbox> outbox_;
  Outbox::Wish wish_;
  Tidings tidings_;
  Cast cast_;
  Chronicle chronicle_;
  Frame pilots_frame_;
  std::vector<uint64_t> explained_;
  std::vector<uint64_t> last_explained_;
  double sample_at_s_ = pilot::kNever;
  double reasons_at_s_ = pilot::kNever;
  double lead_s_ = 0;  // Of its own clock over the host's.
  int unflushed_ticks_ = 0;
  std::vector<uint64_t> few_pilots_;  // All of them, or none if they are many.
};

}  // namespace sortie::server
