#include "server/session/problems.h"

namespace sortie::server {
namespace {

constexpr size_t kMaxPerReply = 200;
constexpr size_t kMaxLasting = 200'000;
constexpr uint64_t kForgetAfterTicks = 120;

}  // namespace

void Problems::BeginTick(uint64_t number) {
  tick_number_ = number;
  if (++tick_count_ % kForgetAfterTicks != 0) return;
  absl::erase_if(lasting_,
                 [&](const auto& fault) { return tick_count_ - fault.second > kForgetAfterTicks; });
}

bool Problems::IsFull() {
  if (waiting_.size() < kMaxPerReply) return false;
  ++left_out_;
  return true;
}

void Problems::Report(const Refusal& refusal, const std::string& subject,
                      std::optional<uint64_t> ship_id) {
  if (IsFull()) return;
  v1::Problem& problem = waiting_.emplace_back();
  problem.set_code(refusal.code);
  problem.set_tick(tick_number_);
  if (ship_id) problem.set_ship_id(*ship_id);
  problem.set_field(refusal.field);
  problem.set_message(subject.empty() ? refusal.what()
                                      : absl::StrCat(subject, ": ", refusal.what()));
}

void Problems::ReportForShip(const Refusal& refusal, uint64_t ship_id) {
  Report(refusal, absl::StrCat("ship ", ship_id), ship_id);
}

void Problems::ReportLasting(const Refusal& refusal, std::optional<uint64_t> ship_id) {
  if (IsNews(refusal, ship_id))
    Report(refusal, ship_id ? absl::StrCat("ship ", *ship_id) : "", ship_id);
}

bool Problems::IsNews(const Refusal& refusal, std::optional<uint64_t> ship_id) {
  const std::tuple<int, std::string, std::optional<uint64_t>> key(refusal.code, refusal.field,
                                                                  ship_id);
  if (const auto known = lasting_.find(key); known != lasting_.end()) {
    known->second = tick_count_;
    return false;
  }
  if (IsFull()) return false;
  if (lasting_.size() < kMaxLasting) lasting_.emplace(key, tick_count_);
  return true;
}

void Problems::Omit(const Thing& thing) { omissions_.emplace_back(thing, tick_number_); }

void Problems::MoveTo(v1::Reply& reply) {
  reply.clear_omissions();
  for (size_t i = 0; i < omissions_.size(); ++i) {
    const auto& [thing, tick] = omissions_[i];
    if (i < admitted_after_[thing]) continue;
    v1::Omission& omission = *reply.add_omissions();
    omission.set_kind(std::get<0>(thing));
    omission.set_name(std::get<1>(thing));
    omission.set_id(std::get<2>(thing));
    omission.set_tick(tick);
  }
  omissions_.clear();
  admitted_after_.clear();
  reply.clear_problems();
  for (v1::Problem& problem : waiting_) *reply.add_problems() = std::move(problem);
  waiting_.clear();
  if (left_out_ == 0) return;
  v1::Problem& last = *reply.add_problems();
  last.set_code(v1::Problem::CODE_TOO_MANY);
  last.set_tick(tick_number_);
  last.set_message(absl::StrCat(std::exchange(left_out_, 0),
                                " more problems were left out; mend the ones above first"));
}

}  // namespace sortie::server
