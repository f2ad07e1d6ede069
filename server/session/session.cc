#include "server/session/session.h"

#include "proto/version.h"
#include "server/session/change_reader.h"
#include "server/session/memory_exchange.h"
#include "server/session/order_reader.h"
#include "server/session/reply_writer.h"
#include "server/session/state_reader.h"
#include "server/session/steering_reader.h"
#include "server/session/time_watch.h"
#include "server/session/unknown_fields.h"
#include "server/session/whisker_reader.h"

namespace sortie::server {
namespace {

constexpr size_t kMostWhiskers = 256;
constexpr const char* kCapabilities[] = {
    "thrusters", "planar",      "obstacles",       "missiles",   "guns",      "beams",
    "turrets",   "launchers",   "countermeasures", "senses",     "squads",    "zones",
    "routes",    "whiskers",    "explanations",    "fixed_wing", "airfields", "ground_attack",
    "radio",     "sheet_text",  "state_ranking",   "changes",    "memories",  "moving_pieces",
    "doors",     "attachments", "frames",          "rotorcraft", "earth",     "terrain"};

pilot::World::Settings ReadSettings(const v1::Open& open, const Frame& frame) {
  pilot::World::Settings settings{.seed = open.seed()};
  if (open.has_gravity())
    settings.gravity = frame.CheckedVector(open.gravity(), kMaxGravityMps2, "gravity", "m/s²");
  if (open.has_fallback_after_s()) settings.fallback_after_s = open.fallback_after_s();
  if (!(settings.fallback_after_s >= 0.01F && settings.fallback_after_s <= 60)) {
    throw BadValue("fallback_after_s", "is ", open.fallback_after_s(), "; use from 0.01 to 60");
  }
  settings.whiskers_per_ship = open.whiskers_per_ship();
  if (settings.whiskers_per_ship != 0 && (settings.whiskers_per_ship < pilot::kFewestWhiskers ||
                                          settings.whiskers_per_ship > kMostWhiskers)) {
    throw BadValue("whiskers_per_ship", "is ", open.whiskers_per_ship(), "; use 0, or from ",
                   pilot::kFewestWhiskers, " to ", kMostWhiskers);
  }
  if (settings.whiskers_per_ship != 0 && frame.is_round())
    throw BadValue("whiskers_per_ship", "is set, but rays have no axes on the Earth; use terrain");
  return settings;
}

void WriteGreeting(const Limits& limits, v1::Greeting& greeting) {
  greeting.set_protocol_version(kProtocolVersion);
  greeting.set_server_version(kVersion);
  for (const char* capability : kCapabilities) greeting.add_capabilities(capability);
  const auto& kinds = *v1::Order::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < kinds.field_count(); ++i)
    greeting.add_capabilities("order:" + std::string(kinds.field(i)->name()));
  v1::Limits& out = *greeting.mutable_limits();
  out.set_max_ships(limits.max_ships);
  out.set_max_triangles(limits.max_triangles);
  out.set_max_pieces(limits.max_pieces);
  out.set_max_definitions(limits.max_definitions);
  out.set_max_orders_per_ship(limits.max_orders_per_ship);
  out.set_max_message_bytes(limits.max_message_bytes);
  out.set_max_level_extent_m(limits.max_level_extent_m);
  out.set_max_idle_s(limits.max_idle_s);
}

}  // namespace

class Session::OpenWorld {
 public:
  OpenWorld(const v1::Open& open, const Limits& limits, pilot::Workers& workers)
      : frame_(open.axes()),
        world_(ReadSettings(open, frame_), workers),
        context_{limits, frame_, world_, workers, problems_, events_},
        keeps_memories_(open.keep_memories()),
        terrain_(open.has_terrain() ? &open.terrain() : nullptr, context_) {}

  const pilot::World& world() const { return world_; }
  const Frame& frame() const { return frame_; }
  const ShipLabel& LabelOf(const pilot::Ship& ship) const { return changes_.LabelOf(ship); }
  void Watch(uint64_t id) {
    if (const pilot::Ship* ship = world_.Find(id)) world_.Watch(ship->handle);
  }
  void SetSummarizing(bool on) { world_.SetSummarizing(on); }
  Problems& problems() { return problems_; }
  void AddChunk(const v1::ShapeChunk& chunk) { level_.shapes().AddChunk(chunk); }

  void Apply(const v1::Tick& tick) {
    context_.tick = tick.number();
    problems_.BeginTick(tick.number());
    ReadTime(tick);
    ApplyAll(tick.changes());
    ReadSteering(tick.steering(), context_);
    CollectOrderEvents(context_, order_events_);
    level_.PlaceWaiting();
    level_.CheckExtent();
    states_.Read(tick);
    time_watch_.Check(time_s_);
    whiskers_.Read(tick.whiskers());
    AskForMemories(tick, context_);
  }

  void Apply(const v1::Changes& changes) {
    context_.tick = changes.tick();
    problems_.BeginTick(changes.tick());
    ApplyAll(changes.changes());
    level_.PlaceWaiting();
  }

  void SetThinkingShare(float share) {
    if (share < 1 && thinking_share_ == 1) {
      problems_.Report({v1::Problem::CODE_OVERLOADED, "",
                        "the server cannot keep up, so this world's pilots think less often until "
                        "it can; give it more cores or replicas, or send fewer ships or ticks"},
                       "");
    }
    thinking_share_ = share;
    world_.SetThinkingShare(share);
  }

  void Fly(v1::Reply& reply) {
    terrain_.Survey();
    const auto commands = world_.Fly();
    CollectOrderEvents(context_, order_events_);
    WriteReply(commands, context_, reply);
    terrain_.Write(reply);
    WriteMemories(keeps_memories_, context_, reply);
  }

 private:
  void ApplyAll(const google::protobuf::RepeatedPtrField<v1::Change>& changes) {
    for (const v1::Change& change : changes) {
      changes_.Apply(change);
      CollectOrderEvents(context_, order_events_);
    }
  }

  void ReadTime(const v1::Tick& tick) {
    if (std::isfinite(tick.time_s())) {
      time_s_ = tick.time_s();
    } else {
      problems_.ReportLasting(
          BadValue("time_s", "is ", tick.time_s(), "; send the simulation time in seconds"));
    }
    const bool age_is_sound = tick.command_age_s() >= 0;
    if (!age_is_sound) {
      problems_.ReportLasting(
          BadValue("command_age_s", "is ", tick.command_age_s(), "; use 0 or more"));
    }
    world_.SetTime(time_s_, age_is_sound ? tick.command_age_s() : 0);
  }

  Frame frame_;
  pilot::World world_;
  Problems problems_;
  std::vector<v1::Event> events_;
  Context context_;
  bool keeps_memories_;
  TerrainExchange terrain_;
  LevelReader level_{context_};
  ChangeReader changes_{context_, level_, terrain_};
  StateReader states_{context_};
  WhiskerReader whiskers_{context_};
  TimeWatch time_watch_{context_};
  std::vector<pilot::OrderEvent> order_events_;
  double time_s_ = 0;
  float thinking_share_ = 1;
};

Session::Session(const Limits& limits, pilot::Workers& workers)
    : limits_(limits), workers_(workers) {}

Session::~Session() = default;

const pilot::World& Session::world() const { return world_->world(); }

const Frame& Session::frame() const { return world_->frame(); }

const ShipLabel& Session::LabelOf(const pilot::Ship& ship) const { return world_->LabelOf(ship); }

void Session::ReportProblem(v1::Problem::Code code, const std::string& message) {
  world_->problems().Report({code, "", message}, "");
}

void Session::Open(const v1::Open& open) {
  if (open.protocol_version() == 0)
    throw BadValue("protocol_version", "is missing; send ", kProtocolVersion);
  if (open.protocol_version() > kProtocolVersion) {
    throw StreamError(
        absl::StatusCode::kFailedPrecondition,
        absl::StrCat("protocol_version is ", open.protocol_version(),
                     ", but this server speaks up to ", kProtocolVersion, "; use a newer server"));
  }
  // A new option can be done without. Axes or pacing that are not understood cannot.
  v1::Open known = open;
  v1::Open::GetReflection()->MutableUnknownFields(&known)->Clear();
  if (const auto unknown = FindUnknownWithin(known)) throw Refusal(*unknown);

  world_ = std::make_unique<OpenWorld>(open, limits_, workers_);
  if (const auto unknown = FindUnknownIn(open)) world_->problems().Report(*unknown, "");
  real_time_ = open.pacing() == v1::PACING_REAL_TIME;
  WriteGreeting(limits_, *response_.mutable_greeting());
  response_.mutable_greeting()->set_recording(recording_);
  answered_ = true;
}

void Session::Fly() {
  // A replay takes the share from a file, which may hold anything.
  const bool thinks_less = real_time_ && server_state_.thinking_share < 1;
  const float share = thinks_less ? std::max(server_state_.thinking_share, kLeastThinkingShare) : 1;
  v1::Reply& reply = *response_.mutable_reply();
  world_->SetThinkingShare(share);
  world_->SetSummarizing(!recording_.empty() || summarizes_);
  for (const uint64_t id : watched_) world_->Watch(id);
  world_->Fly(reply);
  thinks_less ? reply.set_thinking_share(share) : reply.clear_thinking_share();
  reply.set_draining(server_state_.draining);
}

void Session::Dispatch(const v1::FlyRequest& request, bool fly) {
  if (request.has_open() == (world_ != nullptr)) {
    throw StreamError(absl::StatusCode::kInvalidArgument,
                      world_ ? "the world is already open; start a new stream for a new world"
                             : "the first message must be Open");
  }
  switch (request.kind_case()) {
    case v1::FlyRequest::kOpen:
      return Open(request.open());
    case v1::FlyRequest::kShapeChunk:
      return world_->AddChunk(request.shape_chunk());
    case v1::FlyRequest::kChanges:
      return world_->Apply(request.changes());
    case v1::FlyRequest::kTick:
      world_->Apply(request.tick());
      if (fly) Fly();
      answered_ = fly;
      return;
    case v1::FlyRequest::KIND_NOT_SET:
      return world_->problems().ReportLasting(
          FindUnknownIn(request).value_or(BadValue("kind", "is missing from a request; set one")));
  }
}

absl::Status Session::Handle(const v1::FlyRequest& request, bool fly) {
  answered_ = false;
  try {
    Dispatch(request, fly);
    return absl::OkStatus();
  } catch (const Refusal& refusal) {
    return absl::InvalidArgumentError(absl::StrCat("Open: ", refusal.what()));
  } catch (const StreamError& error) {
    return {error.code, error.what()};
  } catch (...) {
    return StatusOfFault();
  }
}

}  // namespace sortie::server
