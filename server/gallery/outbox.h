#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <variant>

#include "server/viewer/lines.h"

namespace sortie::server {

// All that a world's worker and one viewer's connection share. Neither ever waits for the other.
class Outbox {
 public:
  struct Wish {
    std::optional<uint64_t> ship_id;  // To be explained.
    double hz = 10;
  };

  // `wake` is called from any thread when there is something new to take, until Abandon.
  explicit Outbox(std::function<void()> wake) : wake_(std::move(wake)) {}

  // For the connection. Take gives nothing while there is nothing, and may take long over a mesh.
  void SetWish(const Wish& wish);
  std::string Take();
  void Abandon();

  // For the world. Put empties the lines.
  Wish wish() const;
  void Put(Lines& lines);
  void End(const std::string& why);
  bool is_over() const { return is_over_; }
  // The viewer is not keeping up, so whatever can be left out should be.
  bool is_backed_up() const;

 private:
  mutable std::mutex mutex_;
  std::function<void()> wake_;
  Wish wish_;
  std::deque<std::variant<std::string, MeshLines>> waiting_;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<bool> is_over_ = false;
};

}  // namespace sortie::server
