#include "client_sdk/src/scout.h"

#include <utility>

#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

constexpr std::chrono::seconds kPatience{2};
constexpr std::chrono::milliseconds kBetweenRounds{500};

}  // namespace

Scout::Scout(const Options& options, Replicas& replicas) : options_(options), replicas_(replicas) {
  replicas_.LookUpAgain();
}

void Scout::GiveUpOnThisOne() {
  link_->Drop();
  replicas_.LookUpAgain();
  due_at_ = replicas_.HasUntried() ? Clock::now() : Clock::now() + kBetweenRounds;
}

std::unique_ptr<Link> Scout::Advance() {
  if (!link_->is_open()) {
    if (Clock::now() < due_at_) return nullptr;
    link_->Open(replicas_.Next(), options_);
    asked_ = false;
    due_at_ = Clock::now() + kPatience;
  }
  for (;;) {
    if (link_->CanWrite() && !std::exchange(asked_, true)) {
      v1::FlyRequest open;
      Write(options_, open.mutable_open());
      link_->Write(open);
    }
    const Link::News news = link_->Wait({});
    if (news == Link::News::kProgress) continue;
    if (news == Link::News::kResponse && link_->response().has_greeting()) return std::move(link_);
    if (news != Link::News::kNothing || Clock::now() >= due_at_) GiveUpOnThisOne();
    return nullptr;
  }
}

}  // namespace sortie::sdk
