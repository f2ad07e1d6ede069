#include "server/gallery/gallery.h"

#include "absl/strings/str_cat.h"
#include "server/gallery/feed.h"

namespace sortie::server {

Gallery::Gallery() = default;
Gallery::~Gallery() = default;

void Gallery::Admit(std::shared_ptr<Outbox> outbox) {
  const std::lock_guard lock(mutex_);
  if (ending_) return outbox->End(*ending_);
  std::erase_if(newcomers_, [](const auto& one) { return one->is_over(); });
  newcomers_.push_back(std::move(outbox));
  has_newcomers_ = true;
}

void Gallery::Prepare(const v1::FlyRequest& request, Session& session) {
  if ((feeds_.empty() && !has_newcomers_) || !request.has_tick() || !session.is_open()) return;
  if (has_newcomers_.exchange(false)) {
    const std::lock_guard lock(mutex_);
    for (auto& outbox : std::exchange(newcomers_, {}))
      feeds_.push_back(std::make_unique<Feed>(std::move(outbox)));
  }
  std::erase_if(feeds_, [](const auto& feed) { return feed->outbox().is_over(); });
  std::vector<uint64_t> ids;
  bool summarizes = false;
  for (const auto& feed : feeds_) summarizes = feed->AskFor(request.tick(), ids) || summarizes;
  session.SetWatched(std::move(ids), summarizes);
}

void Gallery::Show(const v1::FlyRequest& request, const Session& session) {
  for (const auto& feed : feeds_) {
    // A fault in showing a world must not end it.
    try {
      feed->Show(request, session);
    } catch (const std::exception& error) {
      feed->outbox().End(absl::StrCat("This world cannot be shown: ", error.what()));
    }
  }
}

void Gallery::Close(const absl::Status& status) {
  const std::lock_guard lock(mutex_);
  ending_ = status.ok() || absl::IsCancelled(status)
                ? "This world has ended: its host has left."
                : absl::StrCat("This world has ended: ", status.message(), ".");
  for (const auto& feed : std::exchange(feeds_, {})) {
    feed->Flush();
    feed->outbox().End(*ending_);
  }
  for (const auto& outbox : std::exchange(newcomers_, {})) outbox->End(*ending_);
}

}  // namespace sortie::server
