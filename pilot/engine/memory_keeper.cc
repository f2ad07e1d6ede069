#include "pilot/engine/memory_keeper.h"

#include "pilot/engine/agent_memory.h"
#include "pilot/engine/families.h"

namespace sortie::pilot {
namespace {

struct MemoryKeeperTuning {
  // Between a pilot's routine memories. Shorter costs time and bytes; longer, and a move loses more
  // of what has been learnt and seen.
  float routine_every_s = 5;
  // In one reply. More makes a slow host's ticks longer; fewer stretches the round of a large
  // world.
  int most_routine = 256;
  // If the host's clock has gone on by more than this, or back, it is taken for another clock, as
  // after loading a game. Less, and a bomb is expected late after a long break.
  float oldest_s = 20;
  // A ship strays from its dead reckoning by up to this share of the way that it has flown, and so
  // many hull radii. Further off, the origin has moved. Less takes a turn for that; more misses a
  // short shift.
  float stray_share = 0.5F;
  float stray_radii = 2;
  // Reasons that a world keeps the words of. There are a few dozen.
  size_t most_texts = 256;
};
constexpr MemoryKeeperTuning kMemoryKeeper;

struct Reckoning {
  float age_s;
  Position saved_at;
  float doubt_m = 0;
  bool is_displaced = false;
};

// A ship that is far from where its memory would put it has been teleported, if the host says so.
// Otherwise the origin has moved, and the memory's places go along with the ship.
Reckoning Reckon(const saved::Pilot& memory, const Ship& ship, double host_time_s,
                 bool was_teleported) {
  const Motion& now = ship.motion;
  if (!memory.has_position()) return {0, now.position};
  const double since_s = host_time_s - memory.time_s();
  const bool knows_age = since_s >= 0 && since_s <= kMemoryKeeper.oldest_s;
  const float age_s = knows_age ? static_cast<float>(since_s) : 0;
  const Vec3 velocity = Restored(memory.velocity(), kMaxSpeedMps);
  const float mean_mps = (velocity.norm() + now.velocity.norm()) / 2;
  const float stray_m = kMemoryKeeper.stray_radii * ship.vehicle->radius_m +
                        mean_mps * (knows_age ? kMemoryKeeper.stray_share * age_s
                                              : 2 * kMemoryKeeper.routine_every_s);
  const Position said =
      Position(memory.position().x(), memory.position().y(), memory.position().z())
          .cwiseMax(-kMaxPositionM)
          .cwiseMin(kMaxPositionM);
  const Position reckoned = Moved(now.position, (velocity + now.velocity) * (-age_s / 2));
  if ((said - reckoned).norm() <= stray_m) return {age_s, said};
  if (was_teleported) return {.age_s = age_s, .saved_at = said, .is_displaced = true};
  return {age_s, reckoned, stray_m};
}

}  // namespace

struct MemoryKeeper::Entry {
  uint32_t life = 0;
  bool is_due = false;
  bool is_asked = false;
  bool speaks_for_squad = false;   // Its waiting memory is no older than its squad's state.
  bool was_teleported = false;     // Since that was loaded.
  std::optional<uint64_t> digest;  // When the host was last up to date.
  std::unique_ptr<saved::Pilot> waiting;
};

MemoryKeeper::MemoryKeeper(Scene& scene, Agents& agents, ChainOfCommand& command,
                           Dispatcher& dispatcher)
    : scene_(scene), agents_(agents), command_(command), dispatcher_(dispatcher) {}

MemoryKeeper::~MemoryKeeper() = default;

MemoryKeeper::Entry& MemoryKeeper::EntryOf(ShipHandle ship) {
  if (ship.slot >= entries_.size()) entries_.resize(agents_.size());
  Entry& entry = entries_[ship.slot];
  if (entry.life != ship.life) entry = {.life = ship.life};
  return entry;
}

void MemoryKeeper::Load(ShipHandle ship, std::unique_ptr<saved::Pilot> memory) {
  Entry& entry = EntryOf(ship);
  if (!entry.waiting) waiting_.push_back(ship);
  entry.waiting = std::move(memory);
  entry.speaks_for_squad = true;
  entry.was_teleported = false;
}

void MemoryKeeper::Unload(ShipHandle ship) {
  if (ship.slot < entries_.size()) EntryOf(ship).waiting.reset();
}

void MemoryKeeper::NoteTeleport(ShipHandle ship) {
  if (ship.slot < entries_.size()) EntryOf(ship).was_teleported = true;
}

const char* MemoryKeeper::Intern(const std::string& text) {
  if (texts_.size() >= kMemoryKeeper.most_texts && !texts_.contains(text))
    return "its memory says so";
  return texts_.insert(text).first->c_str();
}

void MemoryKeeper::RestoreOne(ShipHandle handle, bool restores_squad, const Moment& moment) {
  Ship& ship = scene_.ships[handle.slot];
  Agent& agent = *agents_[handle.slot];
  const std::unique_ptr<saved::Pilot> memory = std::move(entries_[handle.slot].waiting);
  const Reckoning reckoning =
      Reckon(*memory, ship, moment.host_time_s, entries_[handle.slot].was_teleported);
  const auto intern = [this](const std::string& text) { return Intern(text); };
  const RestoreFrame frame{
      ship,        scene_.clock.now_s, reckoning.age_s, reckoning.saved_at, reckoning.doubt_m,
      moment.find, moment.find_piece,  intern,          moment.conference};
  const Tower* tower = dispatcher_.Named(memory->strip().airfield());
  agent.pilot = MakePilot({ship, agent.orders, agent.strip, moment.world_seed});
  RestoreAgent(
      *memory, frame,
      {scene_, command_.contacts(), tower != nullptr ? tower->airfield() : nullptr, restores_squad},
      ship, agent);
  entries_[handle.slot].digest = DigestOf(agent);
  if (reckoning.is_displaced) {
    agent.pilot->Relocate();
    agent.strip.Abandon();
  }
  command_.Alert(handle);
  dispatcher_.Alert(handle);
}

void MemoryKeeper::Restore(const Moment& moment) {
  const auto has_none = [&](ShipHandle ship) {
    if (Find(scene_.ships, ship) != nullptr) return !entries_[ship.slot].waiting;
    if (entries_[ship.slot].life == ship.life) entries_[ship.slot] = {};
    return true;
  };
  std::erase_if(waiting_, has_none);
  if (std::ranges::none_of(waiting_, moment.has_moved)) return;
  // What a squad or a type shares comes from the newest memory, which is the first.
  std::ranges::sort(waiting_, {}, [&](ShipHandle ship) {
    return std::pair(-entries_[ship.slot].waiting->time_s(), ship.slot);
  });
  for (const ShipHandle ship : waiting_) {
    if (!moment.has_moved(ship) || has_none(ship)) continue;
    const Squad* squad = agents_[ship.slot]->squad;
    const Entry& entry = entries_[ship.slot];
    const bool restores_squad = squad != nullptr && entry.speaks_for_squad &&
                                entry.waiting->has_squad() &&
                                entry.waiting->squad_id() == squad->id;
    RestoreOne(ship, restores_squad, moment);
    if (!restores_squad) continue;
    for (const ShipHandle member : squad->members) EntryOf(member).speaks_for_squad = false;
  }
}

void MemoryKeeper::Ask(ShipHandle ship) { any_asked_ = EntryOf(ship).is_asked = true; }

void MemoryKeeper::NoteNews(ShipHandle ship) { EntryOf(ship).is_due = true; }

bool MemoryKeeper::CanSave(size_t slot) const {
  return scene_.ships[slot].present && agents_[slot]->pilot && !entries_[slot].waiting;
}

void MemoryKeeper::NoteChanges(MayHaveChanged may_have_changed, Workers& workers) {
  workers.ForEachLight(entries_.size(), [&](size_t slot) {
    if (!may_have_changed(slot)) return;
    Entry& entry = EntryOf({static_cast<uint32_t>(slot), scene_.ships[slot].handle.life});
    if (!CanSave(slot)) return;
    // A new pilot has decided nothing that it would not decide again.
    const uint64_t digest = DigestOf(*agents_[slot]);
    entry.is_due = entry.is_due || entry.digest.value_or(digest) != digest;
    entry.digest = digest;
  });
}

// Turns come with the pilots' time, which also counts the ticks that were not flown.
void MemoryKeeper::TakeTurns() {
  const auto slots = static_cast<double>(entries_.size());
  const float step_s = scene_.clock.Since(std::exchange(turned_at_s_, scene_.clock.now_s));
  turns_ = std::min(turns_ + slots * step_s / kMemoryKeeper.routine_every_s, slots);
  for (int taken = 0; turns_ >= 1 && taken < kMemoryKeeper.most_routine; turns_ -= 1) {
    const size_t slot = next_slot_;
    next_slot_ = (slot + 1) % entries_.size();
    if (!CanSave(slot)) continue;
    entries_[slot].is_due = true;
    ++taken;
  }
}

std::span<const ShipHandle> MemoryKeeper::TakeDue(bool keeps_fresh, MayHaveChanged may_have_changed,
                                                  Workers& workers) {
  due_.clear();
  if (!std::exchange(any_asked_, false) && !keeps_fresh) return due_;
  entries_.resize(agents_.size());
  if (keeps_fresh) {
    NoteChanges(may_have_changed, workers);
    TakeTurns();
  }
  for (uint32_t slot = 0; slot < entries_.size(); ++slot) {
    Entry& entry = entries_[slot];
    const bool is_asked = std::exchange(entry.is_asked, false);
    if (!std::exchange(entry.is_due, false) && !is_asked) continue;
    const ShipHandle ship{slot, entry.life};
    if (Find(scene_.ships, ship) != nullptr && agents_[slot]->pilot && (is_asked || CanSave(slot)))
      due_.push_back(ship);
  }
  return due_;
}

void MemoryKeeper::Save(ShipHandle handle, double host_time_s, saved::Pilot& out) const {
  if (handle.slot < entries_.size() && entries_[handle.slot].life == handle.life &&
      entries_[handle.slot].waiting)
    return out.CopyFrom(*entries_[handle.slot].waiting);
  const Ship& ship = scene_.ships[handle.slot];
  out.set_family(ship.vehicle->sheet.family_case());
  out.set_time_s(host_time_s);
  if (ship.present) {
    out.mutable_position()->set_x(ship.motion.position.x());
    out.mutable_position()->set_y(ship.motion.position.y());
    out.mutable_position()->set_z(ship.motion.position.z());
    Store(ship.motion.velocity, *out.mutable_velocity());
  }
  SaveAgent(*agents_[handle.slot], {ship, scene_.ships, scene_.clock.now_s}, command_.contacts(),
            out);
}

}  // namespace sortie::pilot
