#include "pilot/tactics/retreat.h"

namespace sortie::pilot {
namespace {

// Distances are in the ship's own radii.
struct DockTuning {
  // It starts down the way in from this near to its entry and its attitude. More enters askew; less
  // waits for a precision that it can gain on the way.
  float entering_radii = 0.6F;
  float entering_angle = Radians(12);
  // One that is this share of the way in, and at the other hull, is past the queue. At 0, so is one
  // at an entry that lies within the bounds of a piece.
  float inside_share = 0.2F;
  // It has docked within these, and below this speed in radii a second. Less may never be reached
  // with rough controls.
  float docked_radii = 0.08F;
  float docked_angle = Radians(2.5F);
  float docked_radii_per_s = 0.15F;
  // A craft that alights has docked once it stands within its radius and this many metres.
  float deck_margin_m = 1;
  // Its speed along the way in, in radii a second. Faster is harder to hold to the line.
  float way_radii_per_s = 2.5F;
  // It joins the queue from this near to the entry, and waits at this spacing. Less, and those who
  // wait are in each other's way.
  float queue_radii = 40;
  float spacing_radii = 5;
};
constexpr DockTuning kDock;

// The ship as the other one sees it.
struct Alongside {
  Alongside(const Ship& ship, const Ship& host) {
    const Quat into = host.motion.world_from_body.conjugate();
    place = into * Between(host.motion.position, ship.motion.position);
    velocity =
        into * (ship.motion.velocity - host.motion.velocity) - host.motion.spin_body.cross(place);
    attitude = into * ship.motion.world_from_body;
    // How it tilts is not its choice.
    if (ship.vehicle->alights) attitude = Quat(attitude.w(), 0, 0, attitude.z()).normalized();
  }

  Vec3 place;
  Vec3 velocity;
  Quat attitude;
};

float GapToPlace(const Situation& situation, const Ship& host, const Vec3& place) {
  return situation
      .Confined(Between(situation.self.motion.position,
                        Moved(host.motion.position, host.motion.world_from_body * place)))
      .norm();
}

// Its place in the queue. It may go in once `is_next`.
struct Turn {
  int ahead = 0;
  bool is_next = true;
};

Turn JoinQueue(const Situation& situation, const Ship& host, const Berth& berth,
               DockingTicket& ticket) {
  const float radius_m = situation.vehicle().radius_m;
  if (!ticket.host) ticket = {host.handle, berth.entry, false, situation.now_s()};
  const Position entry = Moved(host.motion.position, host.motion.world_from_body * berth.entry);
  Turn turn;
  ticket.is_blocked = false;
  for (const ShipHandle handle : situation.scene.index.Nearest({.asker = &situation.self,
                                 .from = entry,
                                 .span = host.motion.world_from_body * (berth.place - berth.entry),
                                 .within_m = 2 * kDock.queue_radii * radius_m,
                                 .count = ShipIndex::kMaxFound})) {
    const Ship* other = situation.Known(handle);
    if (other == nullptr || handle == host.handle ||
        situation.vehicle().IsDwarfedBy(*other->vehicle))
      continue;
    const DockingTicket& its = other->ticket;
    if (its.host != host.handle) {
      const Vec3 start = berth.entry - Alongside(*other, host).place;
      const Vec3 span = berth.place - berth.entry;
      ticket.is_blocked = ticket.is_blocked || (start + span * NearestShare(start, span)).norm() <
                                                   situation.vehicle().frontal_radius_m +
                                                       other->vehicle->frontal_radius_m;
    } else if ((its.entry - berth.entry).norm() < kDock.spacing_radii * radius_m &&
               std::pair(its.since_s, other->id) < std::pair(ticket.since_s, situation.self.id)) {
      ++turn.ahead;
      turn.is_next = turn.is_next && its.is_blocked;
    }
  }
  turn.is_next = turn.is_next && !ticket.is_blocked;
  return turn;
}

// Goes into a berth, stays there, and comes out again for any other order.
class Dock final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    // A ship that has been carried off is in no berth.
    const Ship* host = memory.berth ? situation.Frame(memory.berth->host) : nullptr;
    if (memory.berth &&
        (host == nullptr || GapToPlace(situation, *host, memory.berth->place) >
                                (memory.berth->entry - memory.berth->place).norm() +
                                    kDock.queue_radii * decision.vehicle().radius_m))
      memory.berth.reset();
    if (const auto* launch = decision.task<Order::Launch>()) Board(decision, *launch);
    if (memory.berth) memory.home = memory.berth;
    ConsiderGoingHome(decision);
    if (memory.berth) {
      if (const char* reason = InTheWay(decision)) return reason;
    }
    memory.is_docked = false;
    return Approach(decision);
  }

  Goal Decide(Decision& decision) const override {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const float radius_m = decision.vehicle().radius_m;
    memory.station.reset();
    if (const std::optional<Berth>& berth = memory.berth) {
      const bool leaves = Leaves(decision);
      // It aims past the entry, so as to come out at speed.
      const Vec3 outside = berth->entry + berth->way_out() * (kDock.spacing_radii * radius_m);
      return {Goal::Pose{berth->host, leaves ? outside : berth->place, berth->attitude,
                         std::min(kDock.way_radii_per_s * radius_m, decision.TravelSpeed()),
                         leaves ? berth->place : berth->entry}};
    }
    const Berth& berth = *Wanted(decision);
    const Ship& host = *situation.Frame(berth.host);
    Vec3 place = berth.entry;
    if (memory.ticket.host) {
      const Turn turn = JoinQueue(situation, host, berth, memory.ticket);
      // Beside the way out, which stays free.
      const Vec3 aside = RightOf(berth.way_out());
      if (!turn.is_next)
        place += (aside + berth.way_out() * static_cast<float>(turn.ahead)) *
                 (kDock.spacing_radii * radius_m);
    }
    return {Goal::Pose{berth.host, place, berth.attitude, decision.TravelSpeed()}};
  }

  std::optional<Objective> Pursues(const Decision& decision) const override {
    const TacticalMemory& memory = decision.memory;
    if (memory.is_docked) return std::nullopt;
    std::optional<Objective> objective = State::Pursues(decision);
    if (memory.berth) objective->step = Leaves(decision) ? 1 : 2;
    return objective;
  }

  void GiveUp(Decision& decision) const override {
    TacticalMemory& memory = decision.memory;
    if (memory.berth && Leaves(decision)) memory.berth.reset();
    if (memory.goes_home) memory.home.reset();
    memory.goes_home = false;
    if (decision.task<Order::Dock>() != nullptr || decision.task<Order::Launch>() != nullptr)
      decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
    decision.memory.ticket = {};
  }

  bool MayEvade(const Decision& /*decision*/) const override { return false; }

 private:
  // It takes the place where it finds itself for its berth.
  static void Board(Decision& decision, const Order::Launch& launch) {
    const Ship* host = decision.situation.Frame(launch.host);
    std::optional<Berth>& berth = decision.memory.berth;
    if (host == nullptr) return;
    if (!berth) {
      const Alongside self(decision.situation.self, *host);
      berth = {launch.host, self.place,
               Berth::UsualEntry(*host->vehicle, decision.vehicle(), self.place), self.attitude};
    }
    if (launch.entry && berth->host == launch.host) berth->entry = *launch.entry;
  }

  // By its order or its doctrine, if any.
  static const Berth* Wanted(const Decision& decision) {
    if (const auto* dock = decision.task<Order::Dock>()) return &dock->berth;
    return decision.memory.goes_home ? &*decision.memory.home : nullptr;
  }

  static bool Leaves(const Decision& decision) {
    const Order* order = decision.order();
    if (const Berth* wanted = Wanted(decision)) return !wanted->IsAt(*decision.memory.berth);
    const auto* hold = TaskOf<Order::Hold>(order);
    const bool stays = order == nullptr || (hold != nullptr && !hold->position);
    return !(decision.memory.is_docked && stays);
  }

  // Null once it is out.
  static const char* InTheWay(Decision& decision) {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const Berth berth = *memory.berth;
    const Ship& host = *situation.Frame(berth.host);
    const Alongside self(situation.self, host);
    const float radius_m = decision.vehicle().radius_m;
    if (Leaves(decision)) {
      memory.is_docked = false;
      const float left_m = (berth.entry - self.place).dot(berth.way_out());
      if (left_m > 0) return "it is leaving its berth by the way that it came in";
      if (decision.task<Order::Launch>() != nullptr) memory.orders->Finish(v1::OUTCOME_COMPLETED);
      memory.berth.reset();
      return nullptr;
    }
    const bool is_ordered = decision.task<Order::Dock>() != nullptr;
    if (is_ordered || !memory.is_docked) {
      memory.berth->attitude = Wanted(decision)->attitude;
      const float gap_m = GapToPlace(situation, host, berth.place);
      const bool is_in =
          decision.vehicle().alights
              ? situation.self.on_ground && gap_m < radius_m + kDock.deck_margin_m
              : gap_m <= kDock.docked_radii * radius_m &&
                    self.attitude.angularDistance(memory.berth->attitude) <= kDock.docked_angle &&
                    self.velocity.norm() <= kDock.docked_radii_per_s * radius_m;
      if (!is_in) return "it is on the way in to its berth";
      memory.is_docked = true;
      memory.reports.push_back(host.piece != nullptr ? Report{Report::Kind::kDocked, *host.piece}
                                                     : Report{Report::Kind::kDocked, "", host.id});
      if (is_ordered) memory.orders->Finish(v1::OUTCOME_ARRIVED);
    }
    return memory.goes_home ? "it waits in its berth to be mended and armed"
                            : "it is in its berth, and has no order to leave";
  }

  static const char* Approach(Decision& decision) {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const Berth* wanted = Wanted(decision);
    const Ship* host = wanted != nullptr ? situation.Frame(wanted->host) : nullptr;
    if (host == nullptr || memory.strip.phase() != Phase::kEnRoute ||
        situation.scene.zones.Forbids(situation.self.team, situation.self.motion.position) !=
            nullptr)
      return nullptr;
    const Berth& berth = *wanted;
    const float radius_m = decision.vehicle().radius_m;
    // One that was spawned in its berth, or on the way in, is past the queue.
    const Alongside self(situation.self, *host);
    const Vec3 start = berth.entry - self.place;
    const Vec3 span = berth.place - berth.entry;
    const float share = NearestShare(start, span);
    const bool is_on_the_way =
        situation.Confined(host->motion.world_from_body * (start + span * share)).norm() <
        kDock.entering_radii * radius_m;
    const float left_m = GapToPlace(situation, *host, berth.entry);
    // One that is going home flees until it is near.
    if (memory.goes_home && !memory.ticket.host && left_m >= kDock.queue_radii * radius_m)
      return nullptr;
    Turn turn;
    if (memory.ticket.host || left_m < kDock.queue_radii * radius_m)
      turn = JoinQueue(situation, *host, berth, memory.ticket);
    if (is_on_the_way &&
        ((share > kDock.inside_share && host->GapTo(situation.self) < radius_m) ||
         (turn.is_next && self.attitude.angularDistance(berth.attitude) < kDock.entering_angle))) {
      memory.berth = berth;
      memory.ticket = {};
      return "it is on the way in to its berth";
    }
    if (turn.is_next && memory.goes_home) return "it is in retreat, and makes for the way in";
    return turn.is_next               ? "it was ordered to dock, and makes for the way in"
           : memory.ticket.is_blocked ? "it waits to dock, since another ship is in its way in"
                                      : "it waits to dock, since others came first";
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Dock)

}  // namespace sortie::pilot
