#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sortie/airfields.h"
#include "sortie/conditions.h"
#include "sortie/explanation.h"
#include "sortie/orders.h"
#include "sortie/squads.h"
#include "sortie/types.h"

namespace sortie {

struct Ray {
  ShipId ship_id = 0;  // Skip this ship's own body.
  Vec3 origin;
  Vec3 direction;  // Unit.
  double length = 0;
};

// Returns the distance to the first solid thing, or the ray's length when there is none.
using CastRay = std::function<double(const Ray&)>;

// A square of the ground that the pilots need.
struct Tile {
  uint64_t id = 0;               // The same each time that it is asked for.
  float spacing_m = 0;           // Between neighbouring places.
  std::span<const Vec3> places;  // 33 rows of 33, each at a height of 0.
  std::span<float> heights;      // To fill in: of the ground or the sea, at each place.
};

// Ground that is too large to send. Pilots keep above what a tile could be until it has come.
struct Terrain {
  // Returns false if the tile is not ready, and is then asked again on each tick while the tile is
  // wanted. It is called inside Step and Post, and must not call the World.
  std::function<bool(const Tile&)> fill_tile;
  float spacing_m = 50;          // Of the finest tiles, 1 to 1,000.
  float highest_m = 8850;        // No ground is higher.
  uint32_t max_megabytes = 100;  // For tiles, on the server; 8 to 4,000.
};

struct Tls {
  // The certificates to trust, as PEM text. Default: the system's.
  std::string ca_pem;
  // The name that the server's certificate must have. Default: the host in Options::address.
  std::string server_name;
};

struct Options {
  // HOST:PORT for gRPC, ws://HOST:PORT or wss://HOST:PORT for a WebSocket, or several with commas
  // between them. Each address of each host is a replica: worlds are spread over them, and move on
  // from one that is full, draining or dead.
  //
  // local:// starts a server for this world alone, which ends with it. That is the sortie-server
  // beside this library or else on PATH, or the program whose path follows the slashes.
  std::string address = "127.0.0.1:7678";
  // For a server with --token-file. Beyond loopback it needs `tls`, or `link_is_encrypted`.
  std::string token;
  std::optional<Tls> tls;  // Default: no encryption, or for wss:// that of Tls{}.
  Axes axes;
  std::optional<Vec3> gravity;  // Default: 9.81 m/s² downwards.
  uint64_t seed = 0;
  // Commands older than this, in simulation time, give way to the fallback controls. While a game
  // catches up on a hitch, faster than a server can answer, they last up to 0.35 s longer.
  float fallback_after_s = 0.25F;
  // A connection that says nothing for this long is dropped. If another replica will have the
  // world, it is left much sooner.
  std::chrono::milliseconds silence_timeout{10'000};
  // How long the server may be unreachable before the SDK gives up; a silent one always gets its
  // silence_timeout first. Default: it never gives up.
  std::optional<std::chrono::milliseconds> give_up_after;
  // For a host that cannot export its geometry: pilots feel their way with rays instead. It is
  // called inside Step and Post, and must not call the World.
  CastRay cast_ray;
  uint32_t whiskers_per_ship = 24;  // Rays a tick, 16 to 256.
  // Something other than `tls` encrypts the way to the server, such as a VPN or a service mesh.
  bool link_is_encrypted = false;
  // A folder in which the server of local:// records the world, for `sortie-replay`.
  std::string record_dir;
  Terrain terrain;
};

// Heights along the host's up direction, row by row.
struct HeightField {
  // With these, an engine's own array passes as it is. The first sample is at the piece's position.
  enum class Layout {
    kUnity = 1,  // Rows follow each other forwards, and a row's samples to the right.
    kUnreal,     // Rows follow each other to the right, and a row's samples forwards.
    kGodot,      // Backwards, and to the right. Here the middle of the grid is at the position.
  };

  std::span<const float> heights;
  uint32_t columns = 0;
  double row_spacing = 0;
  double column_spacing = 0;
  Layout layout = Layout::kUnity;
  double height_scale = 1;  // Multiplies each height, as for Unity's, which go from 0 to 1.
};

// How far the server has got. Each Step or Post is one tick, and the first is number 1.
struct Progress {
  uint64_t tick = 0;           // The newest.
  uint64_t answered_tick = 0;  // The one that the newest reply answers.
  // Ships with commands, summed over every reply. A tick that the server skipped adds none.
  uint64_t pilot_ticks = 0;
  // How often the world has lost or left a server. Each time gives a kConnectionBroke problem.
  uint64_t breaks = 0;
};

// A host's link to its pilots. Describe the world, then on every tick set each ship's state, call
// Step or Post, and apply the commands.
//
// It keeps a copy of the level, the ships, their unfinished orders and their pilots' memories. When
// the connection breaks, it reconnects and sends them again by itself, on a thread of its own.
// Apart from that it talks to the server only inside Step, Post and Poll. Use one World from one
// thread at a time.
class World {
 public:
  explicit World(const Options& options = {});
  ~World();
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;

  // Data sheets, as JSON or in the Protocol Buffers text format.
  Status DefineVehicle(const std::string& name, std::string_view sheet);
  Status DefineDoctrine(const std::string& name, std::string_view sheet);

  // The level. Using a piece's name again replaces it.
  Status AddBox(const std::string& name, const Pose& pose, const Vec3& size);
  Status AddSphere(const std::string& name, const Vec3& position, double radius);
  // Along the pose's up direction; the height is from tip to tip.
  Status AddCapsule(const std::string& name, const Pose& pose, double radius, double height);
  // Three numbers for each vertex, and three indices for each triangle.
  Status AddMesh(const std::string& name, std::span<const float> vertices,
                 std::span<const uint32_t> indices, const Pose& pose = {});
  Status AddHeightField(const std::string& name, const HeightField& field, const Pose& pose = {});
  // The smallest convex solid around 4 to 10,000 points, of three numbers each.
  Status AddConvexHull(const std::string& name, std::span<const float> points,
                       const Pose& pose = {});

  // A shape is sent once, and is solid only where its instances are.
  Status DefineMesh(const std::string& shape, std::span<const float> vertices,
                    std::span<const uint32_t> indices);
  Status DefineConvexHull(const std::string& shape, std::span<const float> points);
  Status AddInstance(const std::string& name, const std::string& shape, const Pose& pose,
                     const Vec3& scale = {1, 1, 1});
  // Its instances stay.
  Status RemoveShape(const std::string& shape);

  // Like the calls above, these work at any time in a match.
  Status MovePiece(const std::string& name, const Pose& pose);
  // With its velocity, and its spin in rad/s, which the server otherwise works out from the moves.
  Status MovePiece(const std::string& name, const Pose& pose, const Vec3& velocity,
                   const Vec3& angular_velocity);
  Status RemovePiece(const std::string& name);
  // Routes lead through a door. A pilot waits before it, and a kDoorCall event asks you to open it.
  // This and the next last until the piece is added again.
  Status SetDoor(const std::string& name, bool is_door = true);
  // The piece moves with that ship, and is removed with it. Its pose, here and in MovePiece, is
  // then from the centre of the hull, in the ship's axes. With `is_hull`, smaller ships go by the
  // ship's pieces instead of the hull in its data sheet.
  Status AttachPiece(const std::string& name, ShipId parent, const Pose& pose = {},
                     bool is_hull = false);

  // Using a name again replaces it. Its ground is not solid unless it is in the level too.
  Status PlaceAirfield(const std::string& name, const Airfield& airfield);
  Status RemoveAirfield(const std::string& name);

  // The calls from here to SetCommandDelay report their faults through TakeProblems.

  void Spawn(const Ship& ship);
  // Its orders go with it. The id may be used again at once.
  void Remove(ShipId id, bool destroyed);
  void SetHealth(ShipId id, float health);
  // What is left for one weapon, 0 to 1.
  void SetAmmunition(ShipId id, uint32_t weapon, float share);
  // What is left, 0 to 1. Call it as often as you like: the pilot learns how fast it goes.
  void SetFuel(ShipId id, float share);
  void SetDoctrine(ShipId id, const std::string& doctrine);
  // A player's takeover cancels the ship's orders.
  void HandOver(ShipId id, FlownBy flown_by);
  // What a missile, or a ship that the host flies, is going for; nothing, once it has lost its
  // lock.
  void SetTarget(ShipId id, std::optional<ShipId> target);
  // Makes a ship a part of another, at a pose in that one's axes, or with no parent frees it. The
  // two do not avoid each other, and the part moves with its parent unless you set its state.
  void AttachShip(ShipId id, std::optional<ShipId> parent, const Pose& pose = {});
  // The ship's next state does not follow from its last.
  void Teleport(ShipId id);
  // `origin` is the new origin in the old coordinates. Everything after this call uses the new
  // ones.
  void ShiftOrigin(const Vec3& origin);

  // Replaces the ship's orders, or adds to them. Each order ends with one outcome event, except a
  // continuous one that GiveOrder replaces with another. Only the newest of those is sent.
  OrderId GiveOrder(ShipId id, const Order& order);
  OrderId AppendOrder(ShipId id, const Order& order);
  void CancelOrders(ShipId id);

  // Forms a squad, or changes one. With no members it is disbanded, and its orders are cancelled.
  void SetSquad(const Squad& squad);
  // Members that have orders of their own fly those first.
  OrderId GiveSquadOrder(SquadId id, const Order& order);
  OrderId AppendSquadOrder(SquadId id, const Order& order);
  void CancelSquadOrders(SquadId id);
  void SetRelation(uint32_t team, uint32_t other_team, Relation relation);

  // Using a zone's name again replaces it.
  void PlaceZone(const std::string& name, const Zone& zone);
  void RemoveZone(const std::string& name);
  // From 0 at night to 1 by day.
  void SetDaylight(float daylight);
  void SetAir(const Air& air);
  void SetGlow(ShipId id, const Glow& glow);
  // Overrides what a whole team's senses make of the ship.
  void SetVisibility(ShipId id, uint32_t team, Visibility visibility);

  // For every ship that moves, whoever flies it. The last state stands until it is set again.
  void SetState(ShipId id, const State& state);
  // If the host applied something other than the commands in the step just ended.
  void SetApplied(ShipId id, const Controls& applied);
  // Switches ExplanationFor on or off.
  void Explain(ShipId id, bool on = true);

  // Optional: pilots react sooner with these, and recordings show them.
  void ReportShot(ShipId shooter, const Vec3& position, const Vec3& velocity);
  void ReportHit(ShipId id, std::optional<ShipId> shooter);
  void ReportContact(ShipId id, std::optional<ShipId> other = std::nullopt);

  // How long the host itself holds commands back, after CommandsFor, before they take effect.
  void SetCommandDelay(double delay_s);

  // Sends a tick and waits for its commands. The same calls give the same flight.
  Status Step(double time_s, std::chrono::milliseconds deadline = std::chrono::seconds(10));
  // Sends a tick and takes in what has arrived, without waiting. It fails only when the SDK has
  // given up.
  Status Post(double time_s);
  // Takes in what has arrived since, for fresher commands later in the frame. While a tick is
  // unanswered and the connection is up, it waits up to `wait` for one more reply.
  Status Poll(std::chrono::microseconds wait = {});

  // The newest commands, or the fallback controls when those are stale. Never those meant for an
  // earlier ship with this id, or from before a hand-over or a teleport.
  Commands CommandsFor(ShipId id) const;
  // One for each turret, and for each launcher with a target. Valid until the next call that is
  // not const.
  std::span<const Aim> AimsFor(ShipId id) const;
  // Each event and problem comes once, in order. Past 100,000 untaken events, the oldest go.
  std::vector<Event> TakeEvents();
  std::vector<Problem> TakeProblems();
  // Null until a reply has brought one. Valid until the next call that is not const.
  const Explanation* ExplanationFor(ShipId id) const;

  // What the ship's pilot must not forget, as opaque bytes for a saved game: its flight phase, its
  // home, a bail-out, its fuel rate, its contacts and what it has learnt of its craft. It is up to
  // date with every event that has come, and the rest is a few seconds old. Empty until the first
  // has come, within 5 s of a spawn; that loads as a pilot with nothing to remember.
  std::string SaveMemory(ShipId id) const;
  // Has the next tick's reply bring every memory wholly up to date.
  void RefreshMemories();
  // Call it after the ship's Spawn and its orders. Bytes that are damaged, or from a newer version,
  // give a kBadMemory problem, and the pilot starts afresh.
  void LoadMemory(ShipId id, std::string_view memory);

  // Ok while a server is answering; otherwise why not.
  Status connection() const;
  Progress progress() const;
  // The replica that has this world, or was last tried, as HOST:PORT. Empty before the first try.
  const std::string& server() const;
  // Replaces Options::token for the connections to come.
  void SetToken(const std::string& token);
  // The share of their usual rate at which the pilots think: 1, or down to 0.25 while the server
  // cannot keep up with Post. A kOverloaded problem comes when it drops below 1.
  float thinking_share() const;
  // The name of the file that the server records this world to, or empty. Each reconnection starts
  // a new file.
  const std::string& recording() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sortie
