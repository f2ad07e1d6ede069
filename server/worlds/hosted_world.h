#pragma once

#include <memory>

#include "server/gallery/gallery.h"
#include "server/session/session.h"
#include "server/worlds/facilities.h"
#include "server/worlds/wire.h"

namespace sortie::server {

// The part of a stream that runs on a worker: it parses a message, finds the memory for it, hands
// it to the session, records it, and serialises the answer.
class HostedWorld {
 public:
  HostedWorld(const Facilities& facilities, MemoryClaim& claim, Gallery& gallery);

  // A tick may be skipped if `overtaken`. Whatever is thrown inside comes out as a status.
  absl::Status Handle(Request& message, bool overtaken, float thinking_share) noexcept;

  // Whether the last message has been answered.
  bool has_answered() const { return session_.response() != nullptr; }
  // The reply to the last message, or null.
  const v1::Reply* reply() const;
  bool real_time() const { return session_.real_time(); }
  bool reports_busy() const { return reports_busy_; }
  // Of a shape whose last chunk has yet to come.
  size_t unfinished_shape_bytes() const { return unfinished_shape_bytes_; }

 private:
  absl::Status Parse(Request& message, bool overtaken);
  absl::Status Apply(const v1::FlyRequest& request, bool overtaken);
  void FitScratch(size_t used_bytes);

  const Facilities& facilities_;
  MemoryClaim& claim_;
  Gallery& gallery_;
  Session session_;
  Recorder* recorder_;  // Until the recording has begun.
  std::unique_ptr<Recording> recording_;
  bool reports_busy_ = false;
  size_t unfinished_shape_bytes_ = 0;
  // Messages are parsed into this, so that a steady tick's columns cost no allocation.
  std::unique_ptr<char[]> scratch_;
  size_t scratch_bytes_ = 0;
};

}  // namespace sortie::server
