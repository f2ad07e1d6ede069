#include "server/grpc/world_stream.h"

#include <utility>

namespace sortie::server {
namespace {

constexpr size_t kMaxWaitingMessages = 1024;

}  // namespace

WorldStream::WorldStream(const Limits& limits, WorkerPool& pool, Recorder* recorder,
                         std::function<void(const grpc::Status&)> on_done)
    : pool_(pool),
      max_waiting_bytes_(limits.max_message_bytes),
      on_done_(std::move(on_done)),
      session_(std::in_place, limits, pool),
      recorder_(recorder) {}

void WorldStream::Advance(std::unique_lock<std::mutex> lock) {
  if (finished_) return;
  const v1::FlyResponse* write = std::exchange(to_write_, nullptr);
  writing_ = writing_ || write != nullptr;
  const bool idle = !working_ && !writing_;
  if (!end_ && host_finished_ && idle && waiting_.empty()) end_ = grpc::Status::OK;

  const bool work = !end_ && idle && !waiting_.empty();
  const bool read = !end_ && !reading_ && !host_finished_ &&
                    waiting_.size() < kMaxWaitingMessages && waiting_bytes_ < max_waiting_bytes_;
  working_ = working_ || work;
  reading_ = reading_ || read;
  // The call may be gone soon after Finish, so it waits for every thread that is starting
  // something.
  finished_ = end_ && idle && starting_ == 0;
  if (finished_) {
    lock.unlock();
    return Finish(*end_);
  }
  if (!read && !work && write == nullptr) return;

  ++starting_;
  lock.unlock();
  if (write != nullptr) StartWrite(write);
  if (work) pool_.Start([self = shared_from_this()] { self->Work(); });
  if (read) StartRead(&incoming_);
  lock.lock();
  --starting_;
  if (end_) Advance(std::move(lock));
}

absl::Status WorldStream::Handle(const v1::FlyRequest& request, bool fly) {
  if (recorder_ != nullptr) {
    recording_ = std::exchange(recorder_, nullptr)->Begin();
    session_->SetRecording(recording_->file_name());
  }
  absl::Status status = session_->Handle(request, fly);
  if (!status.ok() || !recording_) return status;
  if (const auto reason = recording_->Add(request, session_->response())) {
    session_->ReportProblem(v1::Problem::CODE_RECORDING_STOPPED,
                            "recording has stopped: " + *reason);
    recording_.reset();
  }
  return status;
}

void WorldStream::Work() {
  std::unique_lock lock(mutex_);
  while (!end_ && !waiting_.empty() && to_write_ == nullptr) {
    const v1::FlyRequest request = std::move(waiting_.front().request);
    waiting_bytes_ -= waiting_.front().bytes;
    waiting_.pop_front();
    waiting_ticks_ -= request.has_tick() ? 1 : 0;
    const bool fly = !session_->real_time() || waiting_ticks_ == 0;
    lock.unlock();

    const absl::Status status = Handle(request, fly);

    lock.lock();
    to_write_ = session_->response();
    if (!status.ok() && !end_) {
      end_.emplace(static_cast<grpc::StatusCode>(status.code()), std::string(status.message()));
    }
  }
  working_ = false;
  Advance(std::move(lock));
}

void WorldStream::End(const grpc::Status& status) {
  std::unique_lock lock(mutex_);
  if (!end_) end_ = status;
  Advance(std::move(lock));
}

void WorldStream::OnReadDone(bool ok) {
  const size_t bytes = ok ? incoming_.ByteSizeLong() : 0;
  std::unique_lock lock(mutex_);
  reading_ = false;
  host_finished_ = !ok;
  if (ok) {
    waiting_bytes_ += bytes;
    waiting_ticks_ += incoming_.has_tick() ? 1 : 0;
    waiting_.push_back({std::move(incoming_), bytes});
  }
  Advance(std::move(lock));
}

void WorldStream::OnWriteDone(bool ok) {
  std::unique_lock lock(mutex_);
  writing_ = false;
  if (!ok && !end_) end_ = grpc::Status::CANCELLED;
  Advance(std::move(lock));
}

void WorldStream::OnCancel() { End(grpc::Status::CANCELLED); }

void WorldStream::OnDone() {
  // Freeing a large level takes too long for one of gRPC's threads.
  pool_.Start([self = shared_from_this()] {
    self->recording_.reset();
    self->session_.reset();
    self->on_done_(self->end_.value_or(grpc::Status::OK));
  });
}

}  // namespace sortie::server
