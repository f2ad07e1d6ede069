#pragma once

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/session/session.h"

namespace sortie::server {

// What a host's messages have said since its last tick that the world itself does not keep.
class Tidings {
 public:
  // One order of a GiveOrders.
  struct Order {
    uint64_t ship_id;
    std::optional<uint64_t> squad_id;
    uint64_t id;
    v1::Order::KindCase kind;
    std::optional<uint64_t> subject_id;  // The ship that it is about.
    bool is_appended;
  };

  // Call with each message, once the session has taken it.
  void Take(const v1::FlyRequest& request);

  // Starts at the host's first time and follows it, except that it never goes back.
  double time_s() const { return time_s_; }
  // For each id: whether its ship was destroyed.
  const absl::flat_hash_map<uint64_t, bool>& removed() const { return removed_; }
  const std::vector<Order>& orders() const { return orders_; }
  // Grows whenever an airfield or a zone is placed or removed.
  uint64_t sites_edition() const { return sites_edition_; }

 private:
  void Take(const v1::Change& change);

  std::optional<double> host_time_s_;
  double time_s_ = 0;
  absl::flat_hash_map<uint64_t, bool> removed_;
  std::vector<Order> orders_;
  uint64_t sites_edition_ = 0;
  bool has_ticked_ = false;
};

// One tick of a world, as those who show it see it.
struct Moment {
  const pilot::World& world() const { return session.world(); }
  double time_s() const { return tidings.time_s(); }

  const Session& session;
  const Tidings& tidings;
  const v1::Tick& tick;
  const v1::Reply* reply;  // Null for a tick that was skipped.
};

}  // namespace sortie::server
