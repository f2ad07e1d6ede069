#include "client_sdk/src/memories.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace sortie::sdk {
namespace {

// As on the server. A much longer one would end the stream.
constexpr size_t kMaxMemoryBytes = size_t{256} * 1024;

}  // namespace

void Memories::Begin(ShipId id) { pilots_[id] = {.first_tick = outbox_.next_number()}; }

void Memories::NoteTeleport(ShipId id) {
  const auto pilot = pilots_.find(id);
  if (pilot == pilots_.end()) return;
  v1::Change change;
  change.mutable_teleport()->set_ship_id(id);
  ledger_.Write(pilot->second.teleport, Ledger::Section::kSinceMemories, std::move(change));
  pilot->second.teleport_tick = outbox_.next_number();
}

std::string Memories::Save(ShipId id) const {
  const auto pilot = pilots_.find(id);
  if (pilot == pilots_.end() || pilot->second.memory.empty()) return {};
  return pilot->second.memory.change().load_memory().data();
}

void Memories::Load(ShipId id, std::string_view memory) {
  if (memory.empty()) return;
  const auto pilot = pilots_.find(id);
  if (pilot == pilots_.end() || memory.size() > kMaxMemoryBytes) {
    return news_.Add(
        {Problem::Code::kBadMemory, id, "memory",
         absl::StrCat("ship ", id, ": ",
                      pilot == pilots_.end()
                          ? "no pilot flies it; hand it over before LoadMemory"
                          : "that is too long to be a memory; its pilot goes without")});
  }
  v1::Change change;
  change.mutable_load_memory()->set_ship_id(id);
  change.mutable_load_memory()->set_data(std::string(memory));
  outbox_.AddChange() = change;
  pilot->second = {.first_tick = outbox_.next_number()};
  ledger_.Write(pilot->second.memory, Ledger::Section::kMemories, std::move(change));
}

void Memories::Refresh() {
  wants_all_ = true;
  asked_on_tick_.reset();
}

void Memories::Ask() {
  if (!wants_all_ || asked_on_tick_) return;
  asked_on_tick_ = outbox_.next_number();
  auto& ids = *outbox_.tick().mutable_memory_ids();
  ids.Clear();
  for (const auto& [id, pilot] : pilots_) ids.Add(id);
  std::sort(ids.begin(), ids.end());
}

void Memories::Take(const v1::Reply& reply, const Vec3& origin) {
  if (asked_on_tick_ && reply.tick() >= *asked_on_tick_) wants_all_ = false;
  for (const v1::Memory& memory : reply.memories()) {
    const auto found = pilots_.find(memory.ship_id());
    if (found == pilots_.end() || reply.tick() < found->second.first_tick) continue;
    Pilot& pilot = found->second;
    auto change = std::make_shared<v1::Change>();
    *change->mutable_load_memory() = memory;
    ledger_.Write(pilot.memory,
                  {.section = Ledger::Section::kMemories, .change = change, .origin = origin});
    if (reply.tick() >= pilot.teleport_tick) pilot.teleport = {};
  }
}

}  // namespace sortie::sdk
