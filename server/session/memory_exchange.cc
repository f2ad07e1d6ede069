#include "server/session/memory_exchange.h"

#include <array>

#include "server/session/memory_bytes.h"

namespace sortie::server {
namespace {

// The pilots' origin stays where the host's was at first, which means nothing to another world.
void MoveMemory(const Position& by, saved::Pilot& memory) {
  if (!memory.has_position()) return;
  saved::Point& point = *memory.mutable_position();
  point.set_x(point.x() + by.x());
  point.set_y(point.y() + by.y());
  point.set_z(point.z() + by.z());
}

// A host that has heard of something must have the memory that follows from it.
void NoteNewsIn(const v1::Reply& reply, pilot::World& world) {
  const auto note = [&](uint64_t id) {
    if (const pilot::Ship* ship = world.Find(id)) world.NoteNews(ship->handle);
  };
  for (const v1::Event& event : reply.events()) {
    // These are the host's own doing, and may come on every tick.
    const v1::Outcome outcome = event.order_outcome().outcome();
    if (outcome == v1::OUTCOME_CANCELLED || outcome == v1::OUTCOME_REFUSED) continue;
    if (!event.has_squad_id()) {
      note(event.ship_id());
      continue;
    }
    for (const pilot::ShipHandle member : world.MembersOf(event.squad_id())) world.NoteNews(member);
  }
  for (const v1::Problem& problem : reply.problems()) {
    if (problem.code() == v1::Problem::CODE_REVERSED_CONTROL ||
        problem.code() == v1::Problem::CODE_WRONG_SHEET ||
        problem.code() == v1::Problem::CODE_BAD_MEMORY)
      note(problem.ship_id());
  }
}

}  // namespace

void LoadMemory(const v1::Memory& memory, Context& context) {
  const pilot::ShipHandle ship = context.ShipFor(memory.ship_id(), "load_memory.ship_id").handle;
  if (!context.world.IsPiloted(ship)) {
    throw Refusal(v1::Problem::CODE_BAD_MEMORY, "load_memory.ship_id",
                  "the host flies it, so it has no pilot to remember; hand it over first");
  }
  auto contents = std::make_unique<saved::Pilot>();
  UnpackMemory(memory.data(), *contents);
  MoveMemory(context.frame.origin(), *contents);
  if (!context.world.LoadMemory(ship, std::move(contents)))
    throw BadMemory("is of another kind of vehicle; give it to the ship that it came from");
}

void AskForMemories(const v1::Tick& tick, Context& context) {
  for (const uint64_t id : tick.memory_ids()) {
    if (const pilot::Ship* ship = context.world.Find(id)) {
      context.world.AskForMemory(ship->handle);
    } else {
      context.problems.ReportLasting(Context::UnknownShip(id, "memory_ids"), id);
    }
  }
}

void WriteMemories(bool keeps_fresh, Context& context, v1::Reply& reply) {
  pilot::World& world = context.world;
  if (keeps_fresh) NoteNewsIn(reply, world);
  const std::span<const pilot::ShipHandle> due = world.TakeDueMemories(keeps_fresh);
  reply.clear_memories();
  if (due.empty()) return;
  auto& rows = *reply.mutable_memories();
  for (const pilot::ShipHandle ship : due) rows.Add()->set_ship_id(world.ships()[ship.slot].id);
  const Position origin = context.frame.origin();
  context.workers.ForEach(due.size(), [&](size_t begin, size_t end, int /*worker*/) {
    // All but a long way along taxiways fits, so that a steady tick allocates nothing.
    alignas(std::max_align_t) std::array<char, size_t{16} * 1024> block;
    for (size_t row = begin; row < end; ++row) {
      google::protobuf::Arena arena(block.data(), block.size());
      saved::Pilot& memory = *saved::Pilot::default_instance().New(&arena);
      world.SaveMemory(due[row], memory);
      MoveMemory(-origin, memory);
      PackMemory(memory, *rows[static_cast<int>(row)].mutable_data());
    }
  });
}

}  // namespace sortie::server
