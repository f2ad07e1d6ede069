#include "server/worlds/hosted_world.h"

#include <google/protobuf/arena.h>

#include <utility>

#include "pilot/engine/world.h"
#include "server/session/errors.h"
#include "server/session/growth.h"

namespace sortie::server {
namespace {

constexpr size_t kLeastScratchBytes = 4096;

}  // namespace

HostedWorld::HostedWorld(const Facilities& facilities, MemoryClaim& claim, Gallery& gallery)
    : facilities_(facilities),
      claim_(claim),
      gallery_(gallery),
      session_(facilities.options.limits, facilities.pool),
      recorder_(facilities.recorder) {}

const v1::Reply* HostedWorld::reply() const {
  const v1::FlyResponse* response = session_.response();
  return response != nullptr && response->has_reply() ? &response->reply() : nullptr;
}

absl::Status HostedWorld::Handle(Request& message, bool overtaken, float thinking_share) noexcept {
  try {
    session_.SetServerState({.thinking_share = thinking_share, .draining = facilities_.draining});
    absl::Status status = Parse(message, overtaken);
    return status.ok() && has_answered() ? message.Answer(*session_.response()) : status;
  } catch (...) {
    return StatusOfFault();
  }
}

absl::Status HostedWorld::Parse(Request& message, bool overtaken) {
  size_t used_bytes = 0;
  absl::Status status;
  {
    google::protobuf::Arena arena(scratch_.get(), scratch_bytes_);
    auto& request = *v1::FlyRequest::default_instance().New(&arena);
    if (status = message.Parse(request); !status.ok()) return status;
    if (request.has_open()) reports_busy_ = request.open().report_busy();
    if (request.has_shape_chunk()) {
      unfinished_shape_bytes_ =
          request.shape_chunk().more() ? unfinished_shape_bytes_ + message.size() : 0;
    }
    status = Apply(request, overtaken);
    if (request.has_tick()) used_bytes = arena.SpaceUsed();
  }
  if (used_bytes > 0) FitScratch(used_bytes);
  return status;
}

absl::Status HostedWorld::Apply(const v1::FlyRequest& request, bool overtaken) {
  if (facilities_.options.before_request) facilities_.options.before_request(request);
  if (recorder_ != nullptr) {
    recording_ = std::exchange(recorder_, nullptr)->Begin();
    session_.SetRecording(recording_->file_name());
  }
  gallery_.Prepare(request, session_);
  absl::Status status = claim_.Grow(ExpectedGrowth(request));
  if (status.ok()) status = session_.Handle(request, /*fly=*/!overtaken || !session_.real_time());
  if (status.ok() && request.has_tick()) claim_.SetWorkingBytes(session_.world().route_bytes());
  if (status.ok()) gallery_.Show(request, session_);
  // A shape is built with its last chunk.
  if (unfinished_shape_bytes_ == 0) claim_.Settle();
  if (!status.ok() || !recording_) return status;
  if (const auto reason = recording_->Add(request, session_.response(), &session_.world())) {
    session_.ReportProblem(v1::Problem::CODE_RECORDING_STOPPED,
                           "recording has stopped: " + *reason);
    recording_.reset();
    session_.SetRecording("");
  }
  return status;
}

void HostedWorld::FitScratch(size_t used_bytes) {
  const size_t needed_bytes = used_bytes + kLeastScratchBytes;
  if (needed_bytes <= scratch_bytes_ && scratch_bytes_ <= 4 * needed_bytes) return;
  scratch_bytes_ = 0;
  scratch_ = std::make_unique_for_overwrite<char[]>(2 * needed_bytes);
  scratch_bytes_ = 2 * needed_bytes;
}

}  // namespace sortie::server
