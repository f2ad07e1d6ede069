#include "server/worlds/open_worlds.h"

#include "absl/strings/str_cat.h"
#include "server/operations/log.h"

namespace sortie::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kTrimAtMostEvery = 1s;
// Time for one world's memory to come back, before the next is ended.
constexpr auto kEvictAtMostEvery = 500ms;

LogLevel SeverityOf(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kOk:
    case absl::StatusCode::kCancelled:
    case absl::StatusCode::kUnavailable:
      return LogLevel::kInfo;
    case absl::StatusCode::kInternal:
      return LogLevel::kError;
    default:
      return LogLevel::kWarning;
  }
}

}  // namespace

absl::Status OpenWorlds::CheckRoom() const {
  if (closing_) return absl::UnavailableError("the server is shutting down");
  if (facilities_.draining) return absl::UnavailableError("the server is draining; try another");
  if (streams_.size() >= facilities_.options.limits.max_worlds) {
    return absl::UnavailableError(
        absl::StrCat("the server is full, with ", streams_.size(), " worlds; try another"));
  }
  if (!facilities_.memory.HasRoomForAWorld()) {
    return absl::UnavailableError(absl::StrCat("the server is full, near its memory limit of ",
                                               facilities_.memory.limit_bytes() / kBytesPerMb,
                                               " MB; try another"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<WorldStream>> OpenWorlds::Admit(Wire& wire, const std::string& peer,
                                                               std::string_view authorization) {
  const bool authenticated = tokens_ == nullptr || tokens_->Admits(authorization);
  std::unique_lock lock(mutex_);
  const absl::Status status =
      authenticated ? CheckRoom()
                    : absl::UnauthenticatedError(
                          "the token is missing or wrong; send one from the server's --token-file, "
                          "as \"authorization: Bearer TOKEN\", or from a browser as the protocols "
                          "\"sortie\" and \"bearer.\" with the token in base64url");
  if (!status.ok()) {
    lock.unlock();
    NoteRefusal(peer, status);
    return status;
  }
  const uint64_t number = ++opened_;
  auto stream = std::make_shared<WorldStream>(
      facilities_, number, peer, wire,
      [this, number](const absl::Status& ending) { Forget(number, ending); });
  streams_[number] = stream;
  lock.unlock();
  Log(LogLevel::kInfo, "world opened", {{"world", number}, {"peer", peer}});
  return stream;
}

void OpenWorlds::NoteRefusal(const std::string& peer, const absl::Status& status) {
  facilities_.metrics.NoteEnding(status.code());
  Log(SeverityOf(status), "world refused",
      {{"peer", peer},
       {"status", absl::StatusCodeToString(status.code())},
       {"reason", std::string(status.message())}});
}

void OpenWorlds::Forget(uint64_t number, const absl::Status& status) {
  facilities_.metrics.NoteEnding(status.code());
  Log(SeverityOf(status), "world ended",
      {{"world", number},
       {"status", absl::StatusCodeToString(status.code())},
       {"reason", std::string(status.message())}});
  const std::lock_guard lock(mutex_);
  streams_.erase(number);
  worth_trimming_ = true;
  emptied_.notify_all();
}

std::vector<std::shared_ptr<WorldStream>> OpenWorlds::Streams() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<WorldStream>> streams;
  streams.reserve(streams_.size());
  for (const auto& [number, stream] : streams_) streams.push_back(stream);
  return streams;
}

void OpenWorlds::Sweep() {
  const auto streams = Streams();
  for (const auto& stream : streams) {
    stream->EndIfIdle();
    stream->ShowLife();
  }
  SweepMemory(streams);
}

void OpenWorlds::SweepMemory(const std::vector<std::shared_ptr<WorldStream>>& streams) {
  MemoryBudget& memory = facilities_.memory;
  const Clock::time_point now = Clock::now();
  memory.Measure();
  const bool may_evict = memory.IsExceeded() && now - evicted_at_ >= kEvictAtMostEvery;
  if (may_evict || (now - trimmed_at_ >= kTrimAtMostEvery &&
                    (worth_trimming_.exchange(false) || !memory.HasRoomForAWorld()))) {
    memory.Trim();
    trimmed_at_ = now;
  }
  if (!may_evict || !memory.IsExceeded()) return;

  // Growth that came in small steps, or was larger than expected.
  WorldStream* culprit = nullptr;
  double most_bytes = 0;
  bool is_ending = false;
  for (const auto& stream : streams) {
    const WorldStream::Vitals vitals = stream->TakeVitals();
    const double bytes = vitals.blame_bytes + static_cast<double>(vitals.queued_bytes);
    if (bytes < most_bytes) continue;
    most_bytes = bytes;
    culprit = stream.get();
    is_ending = vitals.is_ending;
  }
  // One that is ending still has its memory, and no other world need go for that.
  if (culprit == nullptr || is_ending) return;
  evicted_at_ = now;
  culprit->Evict(static_cast<uint64_t>(most_bytes));
}

std::vector<OpenWorlds::Listing> OpenWorlds::List() const {
  std::vector<Listing> list;
  for (const auto& stream : Streams())
    list.push_back({stream->number(), stream->peer(), stream->TakeVitals().pilots});
  return list;
}

std::shared_ptr<Gallery> OpenWorlds::GalleryOf(uint64_t number) const {
  const std::lock_guard lock(mutex_);
  const auto found = streams_.find(number);
  return found != streams_.end() ? found->second->gallery() : nullptr;
}

void OpenWorlds::Count(Census& census) const {
  for (const auto& stream : Streams()) {
    const WorldStream::Vitals vitals = stream->TakeVitals();
    ++census.worlds;
    census.pilots += vitals.pilots;
    census.overloaded_worlds += vitals.overloaded ? 1 : 0;
    census.queued_bytes += vitals.queued_bytes;
  }
}

void OpenWorlds::Close(Clock::duration grace) {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  for (const auto& stream : Streams())
    stream->End(absl::UnavailableError("the server is shutting down"));
  std::unique_lock lock(mutex_);
  emptied_.wait_for(lock, grace, [&] { return streams_.empty(); });
}

void OpenWorlds::AwaitLastWorld() {
  std::unique_lock lock(mutex_);
  emptied_.wait(lock, [&] { return streams_.empty(); });
}

}  // namespace sortie::server
