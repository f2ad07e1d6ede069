#include "client_sdk/src/errand.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client_sdk/src/convert.h"
#include "client_sdk/src/restoration.h"

namespace sortie::sdk {
namespace {

// How soon an errand notices that it has been called off.
constexpr std::chrono::milliseconds kCallOffPoll{10};

// Drives a link until `is_done` after some news. Returns why not, otherwise.
template <class IsDone>
std::optional<Link::Ending> Drive(Link& link, std::chrono::milliseconds patience,
                                  const std::atomic<bool>& called_off, IsDone is_done) {
  Clock::time_point heard_at = Clock::now();
  for (Link::News news = Link::News::kNothing; !is_done(news);) {
    if (called_off) return Link::Ending{"the world has been closed"};
    news = link.Wait(Clock::now() + kCallOffPoll);
    if (news == Link::News::kEnded) return link.ending();
    if (news != Link::News::kNothing) {
      heard_at = Clock::now();
    } else if (Clock::now() - heard_at >= patience) {
      return Link::Ending{absl::StrCat("it has been silent for ", patience.count(), " ms")};
    }
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Errand> Errand::Greet(SideThread& thread, const Replica& replica,
                                      const Options& options, std::chrono::milliseconds patience) {
  std::unique_ptr<Errand> errand(new Errand(replica));
  v1::FlyRequest open;
  Write(options, open.mutable_open());
  const Link::Access access{options.token, options.tls, options.record_dir};
  errand->result_ = thread.Run([=, &called_off = errand->called_off_]() -> Result {
    if (called_off) return {};
    auto link = Link::Open(replica, access);
    bool asked = false;
    const auto failure = Drive(*link, patience, called_off, [&](Link::News news) {
      if (link->CanWrite() && !std::exchange(asked, true)) link->Write(open);
      return news == Link::News::kResponse && link->response().has_greeting();
    });
    if (failure) return {.failure = *failure};
    v1::Greeting greeting = link->response().greeting();
    if (std::ranges::count(greeting.capabilities(), "changes") == 0)
      return {.failure = {"it is older than this SDK; upgrade the server"}};
    return {.link = std::move(link), .greeting = std::move(greeting)};
  });
  return errand;
}

std::unique_ptr<Errand> Errand::Load(SideThread& thread, Result greeted, Ledger::Snapshot snapshot,
                                     uint64_t tick, std::chrono::milliseconds patience) {
  std::unique_ptr<Errand> errand(new Errand(greeted.link->replica()));
  errand->result_ = thread.Run([=, greeted = std::move(greeted), snapshot = std::move(snapshot),
                                &called_off = errand->called_off_]() mutable -> Result {
    Link& link = *greeted.link;
    Restoration restoration(std::move(snapshot), tick);
    for (;;) {
      const auto request = restoration.Next();
      const auto failure =
          Drive(link, patience, called_off, [&](Link::News) { return link.CanWrite(); });
      if (failure) return {.failure = *failure};
      if (!request) return std::move(greeted);
      link.Write(*request);
    }
  });
  return errand;
}

Errand::~Errand() {
  called_off_ = true;
  if (result_.valid()) result_.wait();
}

bool Errand::Await(Clock::time_point deadline) const {
  const Clock::duration left = std::max(deadline - Clock::now(), Clock::duration::zero());
  return result_.wait_for(left) == std::future_status::ready;
}

}  // namespace sortie::sdk
