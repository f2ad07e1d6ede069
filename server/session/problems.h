#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/session/errors.h"

namespace sortie::server {

// The problems that wait for the next reply.
class Problems {
 public:
  // With its name and its id.
  using Thing = std::tuple<v1::Omission::Kind, std::string, uint64_t>;

  void BeginTick(uint64_t number);

  // `subject` says where, such as "ship 42", and may be empty.
  void Report(const Refusal& refusal, const std::string& subject,
              std::optional<uint64_t> ship_id = {});
  void ReportForShip(const Refusal& refusal, uint64_t ship_id);

  // For a fault that may come with every tick: it is reported only if it has not come lately.
  void ReportLasting(const Refusal& refusal, std::optional<uint64_t> ship_id = {});

  // Notes such a fault, and returns whether it is to be reported.
  bool IsNews(const Refusal& refusal, std::optional<uint64_t> ship_id);

  // Unlike problems, none of these is ever left out.
  void Omit(const Thing& thing);
  bool has_omissions() const { return !omissions_.empty(); }
  // It has been sent again and taken, so the host has nothing to take back.
  void Admit(const Thing& thing) { admitted_after_[thing] = omissions_.size(); }

  void MoveTo(v1::Reply& reply);

 private:
  bool IsFull();

  uint64_t tick_number_ = 0;
  uint64_t tick_count_ = 0;
  std::vector<v1::Problem> waiting_;
  std::vector<std::pair<Thing, uint64_t>> omissions_;  // Each with its tick.
  absl::flat_hash_map<Thing, size_t> admitted_after_;  // So many of those.
  size_t left_out_ = 0;
  // The count of the last tick with each lasting fault.
  absl::flat_hash_map<std::tuple<int, std::string, std::optional<uint64_t>>, uint64_t> lasting_;
};

}  // namespace sortie::server
