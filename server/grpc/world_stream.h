#pragma once

#include <grpcpp/support/server_callback.h>

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "server/recording/recorder.h"
#include "server/session/session.h"
#include "server/worker_pool.h"

namespace sortie::server {

// One host's stream. gRPC's threads only queue messages; the session runs on the worker pool.
//
// Nothing is handled while an answer is being written, and reading stops when the queue is full, so
// a host that does not read is held up by flow control instead of growing a queue.
class WorldStream final : public grpc::ServerBidiReactor<v1::FlyRequest, v1::FlyResponse>,
                          public std::enable_shared_from_this<WorldStream> {
 public:
  // `recorder` may be null. `on_done` is told how the stream ended. The caller keeps the stream
  // alive until then.
  WorldStream(const Limits& limits, WorkerPool& pool, Recorder* recorder,
              std::function<void(const grpc::Status&)> on_done);

  void Begin() { Advance(std::unique_lock(mutex_)); }
  // Ends the stream as soon as it can be ended. The first reason given stands.
  void End(const grpc::Status& status);

  void OnReadDone(bool ok) override;
  void OnWriteDone(bool ok) override;
  void OnCancel() override;
  void OnDone() override;

 private:
  struct Waiting {
    v1::FlyRequest request;
    size_t bytes;
  };

  // Starts whatever the present state allows, after releasing the lock.
  void Advance(std::unique_lock<std::mutex> lock);
  void Work();
  absl::Status Handle(const v1::FlyRequest& request, bool fly);

  WorkerPool& pool_;
  size_t max_waiting_bytes_;
  std::function<void(const grpc::Status&)> on_done_;
  std::optional<Session> session_;
  Recorder* recorder_;  // Until the recording has begun.
  std::unique_ptr<Recording> recording_;
  v1::FlyRequest incoming_;

  std::mutex mutex_;
  std::deque<Waiting> waiting_;
  size_t waiting_bytes_ = 0;
  size_t waiting_ticks_ = 0;
  const v1::FlyResponse* to_write_ = nullptr;
  std::optional<grpc::Status> end_;
  int starting_ = 0;
  bool reading_ = false;
  bool host_finished_ = false;
  bool working_ = false;
  bool writing_ = false;
  bool finished_ = false;
};

}  // namespace sortie::server
