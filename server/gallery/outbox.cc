#include "server/gallery/outbox.h"

namespace sortie::server {
namespace {

constexpr size_t kFrameBytes = 256 << 10U;
constexpr size_t kBackedUpBytes = 1 << 20U;
constexpr size_t kMostBytes = 16 << 20U;
// Each holds its shape in memory, even once the world has dropped that.
constexpr size_t kMostWaiting = 100'000;

}  // namespace

void Outbox::SetWish(const Wish& wish) {
  const std::lock_guard lock(mutex_);
  wish_ = wish;
}

Outbox::Wish Outbox::wish() const {
  const std::lock_guard lock(mutex_);
  return wish_;
}

bool Outbox::is_backed_up() const { return bytes_ > kBackedUpBytes; }

std::string Outbox::Take() {
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return "";
  auto next = std::move(waiting_.front());
  waiting_.pop_front();
  if (auto* text = std::get_if<std::string>(&next)) {
    bytes_ -= text->size();
    return std::move(*text);
  }
  lock.unlock();
  auto& mesh = std::get<MeshLines>(next);
  std::string line = mesh.Next();
  lock.lock();
  if (!mesh.is_done()) waiting_.push_front(std::move(next));
  return line;
}

void Outbox::Abandon() {
  const std::lock_guard lock(mutex_);
  wake_ = nullptr;
  is_over_ = true;
}

void Outbox::Put(Lines& lines) {
  std::unique_lock lock(mutex_);
  if (is_over_) return;
  if (bytes_ > kMostBytes || waiting_.size() > kMostWaiting) {
    waiting_.clear();
    bytes_ = 0;
    lock.unlock();
    return End("This viewer fell too far behind the world. Pick it again to go on watching.");
  }
  const bool was_empty = waiting_.empty();
  for (MeshLines& mesh : std::exchange(lines.meshes, {})) waiting_.emplace_back(std::move(mesh));
  bytes_ += lines.text.size();
  auto* last = waiting_.empty() ? nullptr : std::get_if<std::string>(&waiting_.back());
  if (last != nullptr && last->size() < kFrameBytes) {
    *last += lines.text;
  } else {
    waiting_.emplace_back(lines.text);
  }
  lines.text.clear();
  if (was_empty) wake_();
}

void Outbox::End(const std::string& why) {
  const std::lock_guard lock(mutex_);
  if (is_over_.exchange(true)) return;
  const std::string line = LineOf({{"is", "over"}, {"why", why}});
  bytes_ += line.size();
  waiting_.emplace_back(line);
  wake_();
}

}  // namespace sortie::server
