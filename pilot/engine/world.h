#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "pilot/airfield/airfield.h"
#include "pilot/core/controls.h"
#include "pilot/core/decision_summary.h"
#include "pilot/core/memory_types.h"
#include "pilot/core/orders.h"
#include "pilot/core/workers.h"
#include "pilot/engine/level_of_detail.h"
#include "pilot/sense/whisker.h"
#include "pilot/space/scene.h"
#include "pilot/squad/radio.h"
#include "pilot/weapon/weapon_command.h"

namespace sortie::v1 {
class Doctrine;
class Explanation;
class SetSquad;
}  // namespace sortie::v1

namespace sortie::pilot {

class Pilot;
struct Agent;

// A vehicle type, with what the family that flies it makes of its checked and completed sheet.
std::shared_ptr<const Vehicle> MakeVehicle(v1::VehicleType completed_sheet);
// The same type with another hull. The ships of both share what they learn.
std::shared_ptr<const Vehicle> WithHull(const Vehicle& type, const v1::Hull& hull);

// The library's front door: one world of ships and their pilots. Its user has checked every value.
// The same calls give the same bits with any number of workers.
class World {
 public:
  struct Settings {
    uint64_t seed = 0;
    Vec3 gravity = Vec3(0, 0, -9.81F);
    float fallback_after_s = 0.25F;
    size_t whiskers_per_ship = 0;
  };

  struct Command {
    ShipHandle ship;
    ShipId ship_id = 0;
    Controls controls;
    Fallback fallback;
    bool has_systems = false;
    uint8_t reversed_axes = 0;  // Newly found to be wired backwards, a bit for each axis.
    const v1::Explanation* explanation = nullptr;
    std::span<const Whisker> whiskers;
    std::span<const WeaponCommand> weapons;
  };

  World(const Settings& settings, Workers& workers);
  ~World();

  Level& level() { return scene_.level; }
  const Level& level() const { return scene_.level; }
  uint32_t level_edition() const { return scene_.level_edition; }
  const Vec3& gravity() const { return scene_.gravity; }
  double host_time_s() const { return host_time_s_.value_or(0); }
  double now_s() const { return scene_.clock.now_s; }
  bool has_begun() const { return tick_ > 0; }
  bool wants_whiskers() const { return scene_.whiskers_per_ship > 0 && !commands_.empty(); }
  size_t ship_count() const { return handles_.size(); }
  const Ships& ships() const { return scene_.ships; }
  // Null for an unknown id. Valid until the next Spawn.
  const Ship* Find(ShipId id) const;

  // Each tick begins with this, whether or not it is flown.
  void SetTime(double host_time_s, float command_age_s);

  // A doctrine has every field set.
  ShipHandle Spawn(ShipId id, std::shared_ptr<const Vehicle> vehicle, uint32_t team,
                   std::shared_ptr<const v1::Doctrine> doctrine);
  void Remove(ShipHandle ship, bool destroyed);
  void SetPiloted(ShipHandle ship, bool piloted);
  bool IsPiloted(ShipHandle ship) const { return logs_[ship.slot].piloted; }
  void SetDoctrine(ShipHandle ship, std::shared_ptr<const v1::Doctrine> doctrine);
  void SetHealth(ShipHandle ship, float health);
  void Teleport(ShipHandle ship);
  // With no parent, it frees the ship. A part has no parts of its own.
  void Attach(ShipHandle ship, ShipHandle parent, const Pose& pose);
  bool HasParts(ShipHandle ship) const;
  // Gives a piece, if there is one of that name, a ship that orders can name in its place. Like
  // Spawn, it moves the ships in memory.
  void MakeStandIn(const std::string& name);
  const Ship* FindStandIn(const std::string& piece) const;
  // For a ship that has no pilot.
  void SetTarget(ShipHandle ship, ShipHandle target);
  void GiveOrders(ShipHandle ship, std::vector<Order> orders, bool append);
  // As Orders::Adjust.
  bool AdjustOrder(ShipHandle ship, const Order& order);
  size_t OrderCount(ShipHandle ship) const;
  // The ship that it is following, or will follow next, if any.
  ShipHandle LeaderOf(ShipHandle ship) const;

  // With no members, the squad is disbanded.
  void SetSquad(const v1::SetSquad& settings, std::span<const ShipHandle> members);
  // Empty for an unknown squad.
  std::span<const ShipHandle> MembersOf(uint64_t squad) const;
  void GiveSquadOrders(uint64_t squad, std::vector<Order> orders, bool append);
  bool AdjustSquadOrder(uint64_t squad, const Order& order);
  size_t SquadOrderCount(uint64_t squad) const;
  Relations& relations() { return scene_.relations; }

  void PlaceZone(Zone zone);
  // Returns false for an unknown name.
  bool RemoveZone(const std::string& name);
  const Zones& zones() const { return scene_.zones; }
  // Using a name again replaces it.
  void PlaceAirfield(std::shared_ptr<const Airfield> airfield);
  // Returns false for an unknown name.
  bool RemoveAirfield(const std::string& name);
  // Null for an unknown name.
  const Airfield* FindAirfield(const std::string& name) const;
  // Whether that airfield, or with no name any, would take the ship.
  bool HasBaseFor(const Ship& ship, const std::string& name) const;
  // At any airfield.
  bool HasRunway(const std::string& name) const;
  void VisitAirfields(absl::FunctionRef<void(const Airfield&)> visit) const;
  size_t airfield_count() const;

  void SetDaylight(float daylight) { scene_.daylight = daylight; }
  const Air& air() const { return scene_.air; }
  void SetAir(const Air& air) { scene_.air = air; }
  void SetGlow(ShipHandle ship, bool lights, bool burning);
  void SetVisibility(ShipHandle ship, uint32_t team, v1::SetVisibility::Visibility visibility);
  void SetAmmunition(ShipHandle ship, size_t weapon, float share);
  void SetFuel(ShipHandle ship, float share);

  // A piloted ship is flown only on the ticks for which it has a motion. This call and the next
  // four may be made for different ships at once.
  void SetMotion(ShipHandle ship, const Motion& motion) {
    scene_.ships[ship.slot].motion = motion;
    scene_.ships[ship.slot].present = true;
    logs_[ship.slot].moved_on_tick = tick_;
    logs_[ship.slot].has_applied = false;
  }
  void SetWeaponsReady(ShipHandle ship, uint32_t ready) {
    if ((ready & ~std::exchange(scene_.ships[ship.slot].weapons_ready, ready)) != 0)
      details_[ship.slot].Stir();
  }
  void SetLocalWind(ShipHandle ship, const Vec3& wind) {
    scene_.ships[ship.slot].local_wind = wind;
  }
  void SetNorth(ShipHandle ship, float north) { scene_.ships[ship.slot].north = north; }
  void SetOnGround(ShipHandle ship, bool on_ground) {
    Ship& aircraft = scene_.ships[ship.slot];
    on_ground = on_ground && (!aircraft.vehicle->hovers || aircraft.vehicle->alights);
    if (std::exchange(aircraft.on_ground, on_ground) != on_ground) Wake(ship);
  }
  void SetUncharted(ShipHandle ship, double height_m) {
    scene_.ships[ship.slot].uncharted_m = height_m;
  }
  // Whether it has a motion for this tick.
  bool HasMoved(ShipHandle ship) const { return logs_[ship.slot].moved_on_tick == tick_; }
  // Returns false when the whisker saw nothing but the ship's own body.
  bool TakeWhisker(ShipHandle ship, const Whisker& whisker, float distance_m) {
    return pilot::TakeWhisker(scene_.ships[ship.slot], whisker, distance_m, scene_);
  }
  void SetApplied(ShipHandle ship, const Controls& applied);
  void NoteShot(ShipHandle shooter, const Position& position, const Vec3& velocity);
  void NoteHit(ShipHandle ship, ShipHandle shooter);
  void NoteContact(ShipHandle ship);
  // For this tick only, or for its next flight if its commands are held.
  void AskWhy(ShipHandle ship);
  // Likewise, but for ExplanationOf and not for the ship's command, which stays as it would be.
  void Watch(ShipHandle ship) { logs_[ship.slot].watched_on_tick = tick_; }
  // After Fly. Null unless the ship was flown, and asked about or watched.
  const v1::Explanation* ExplanationOf(ShipHandle ship) const;
  // While this is on, Fly leaves a summary for each command. It changes no flight.
  void SetSummarizing(bool on) { summarizes_ = on; }
  std::span<const DecisionSummary> summaries() const {
    return std::span(summaries_).first(summarized_ ? summaries_.size() : 0);
  }

  // Lets pilots think less often: a share of their usual rate, from 0.25 to 1.
  void SetThinkingShare(float share) { scene_.clock.thinking_share = share; }

  // Valid until the next call.
  std::span<const Command> Fly();
  // What has become of orders since the last call, in order.
  void TakeEvents(std::vector<OrderEvent>& events);
  Radio& radio() { return radio_; }
  // Newly found by the last Fly.
  std::span<const Discrepancy> discrepancies() const { return conference_.discrepancies; }
  // The ships whose search for a route the last Fly found to be a long one. Each is named once.
  std::span<const ShipId> long_searches() const { return long_searches_; }
  // What route searches and their caches hold.
  size_t route_bytes() const;
  // For a piloted ship: its sheet, with what its pilot has learnt.
  v1::VehicleType LearntSheet(ShipHandle ship) const;

  // For a piloted ship, and a memory whose numbers are all finite. The pilot takes it up on the
  // ship's next flown tick with a state. Returns false if it is of another family of vehicles.
  bool LoadMemory(ShipHandle ship, std::unique_ptr<saved::Pilot> memory);
  // These two make its memory due. The second is for a ship that the host is told something of.
  void AskForMemory(ShipHandle ship);
  void NoteNews(ShipHandle ship);
  // After Fly. With `keeps_fresh`, it adds those whose pilots have decided something, and a few in
  // turn. Valid until the next call.
  std::span<const ShipHandle> TakeDueMemories(bool keeps_fresh);
  // For a piloted ship. Safe for different ships at once.
  void SaveMemory(ShipHandle ship, saved::Pilot& out) const;

 private:
  struct Shared;

  // What the passes over all ships need of each, kept together so that they need not visit its
  // agent.
  struct Log {
    struct Passage {
      Position position;
      Vec3 velocity;
    };

    uint64_t moved_on_tick = 0;
    uint64_t asked_on_tick = 0;
    uint64_t watched_on_tick = 0;
    uint64_t flown_on_tick = 0;
    double host_attacked_at_s = kNever;  // By a ship that the host flies.
    std::optional<uint32_t> row;         // Of its command, if it had one on the last flown tick.
    bool piloted = false;
    bool has_applied = false;
    bool was_asked = false;               // When it was last flown.
    bool orders_name_ships = false;       // Or may come to.
    bool relocated = false;               // On this tick.
    bool has_news = false;                // That only one thread at a time may pass on.
    std::optional<Passage> flown_motion;  // On the last tick that was flown.
  };

  void Wake(ShipHandle ship) { details_[ship.slot].Wake(); }
  ShipHandle NewHandle();
  void FreeHandle(ShipHandle ship, bool destroyed);
  void FreeParts(ShipHandle ship);
  void MoveParts();
  void DropStandIns();
  void MoveFrames();
  void NoteAttack(ShipHandle ship, ShipHandle shooter);
  void AdvanceClock();
  void UpdateShip(Ship& ship, Log& log);
  void UpdateShips();
  void EndOrdersAboutRemovedShips(Orders& orders) const;
  void RestoreMemories();
  void Reindex();
  void PlanRoutes();
  // Whether the host flies that ship, in the air.
  bool IsTheHosts(ShipHandle ship) const;
  bool IsBackground(const Ship& ship, const Agent& agent) const;
  void AssignRows();
  void HoldCommand(uint32_t slot);
  void FlyQueue(size_t begin, size_t end, int worker);
  void FlyShip(uint32_t row, uint32_t slot, const Pilot* later, int worker);
  void FinishExplanation(const Ship& ship, Agent& agent, float step_s) const;
  void PassOnNews(const Command& command);
  void Confer();

  Settings settings_;
  Workers& workers_;
  Scene scene_;
  Radio radio_;
  std::vector<std::unique_ptr<Agent>> agents_;  // By slot.
  std::vector<Log> logs_;                       // By slot.
  std::vector<LevelOfDetail> details_;          // By slot.
  std::unique_ptr<Shared> shared_;
  absl::flat_hash_map<ShipId, ShipHandle> handles_;
  std::vector<uint32_t> free_slots_;
  uint32_t lives_ = 0;
  std::vector<std::pair<uint32_t, bool>> removed_;  // Life, and whether it was destroyed.
  std::vector<Command> commands_;
  bool summarizes_ = false;
  bool summarized_ = false;  // On the last Fly.
  std::vector<DecisionSummary> summaries_;
  std::vector<OrderEvent> events_;
  std::vector<ShipId> long_searches_;
  Conference conference_;
  size_t next_to_confer_ = 0;  // A row of commands_.

  uint64_t tick_ = 0;
  uint64_t flights_ = 0;  // The ticks that were flown.
  std::optional<double> host_time_s_;
  double unflown_s_ = 0;
  bool time_leapt_ = false;
  size_t unindexed_ = 0;  // Ships that have come or leapt since the index was built.
  double indexed_at_s_ = kNever;
};

}  // namespace sortie::pilot
