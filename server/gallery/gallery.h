#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/session/session.h"

namespace sortie::server {

class Feed;
class Outbox;

// Those who watch one world. With nobody in it, a tick pays for reading one flag.
class Gallery {
 public:
  Gallery();
  ~Gallery();

  // From any thread.
  void Admit(std::shared_ptr<Outbox> outbox);

  // These three are for the world's worker: before and after each message, and last of all.
  void Prepare(const v1::FlyRequest& request, Session& session);
  void Show(const v1::FlyRequest& request, const Session& session);
  void Close(const absl::Status& status);

 private:
  std::vector<std::unique_ptr<Feed>> feeds_;
  std::atomic<bool> has_newcomers_ = false;
  std::mutex mutex_;  // For the next two.
  std::vector<std::shared_ptr<Outbox>> newcomers_;
  std::optional<std::string> ending_;
};

}  // namespace sortie::server
