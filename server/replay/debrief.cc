// Turns a replay into the lines that page/flight.js reads. Positions are whole centimetres in the
// pilots' frame, and times are milliseconds.
#include <map>

#include <set>
#include "server/replay/page_writer.h"
#include "server/replay/sampler.h"
#include "server/session/control_columns.h"

namespace sortie::server {
namespace {

using Json = nlohmann::json;

constexpr double kSampleEveryS = 0.1;
constexpr double kContactsApartS = 0.5;
constexpr int kRouteStride = 2;
constexpr std::array kShapes = {"box", "disc", "sphere"};

int64_t Scaled(double value, double factor) {
  return std::llround(std::clamp(value * factor, -9e15, 9e15));
}

template <class Vector>
Json Scaled3(const Vector& v, double factor) {
  return {Scaled(v.x(), factor), Scaled(v.y(), factor), Scaled(v.z(), factor)};
}

class Debrief {
 public:
  Debrief(Replay& replay, const TimeSpan& span, std::ostream& out)
      : replay_(replay),
        sampler_(replay, span, kSampleEveryS),
        cast_(sampler_.cast()),
        page_(out) {}

  void Write(const std::string& title) {
    replay_.ExplainOnly([](uint64_t /*id*/) { return true; });
    while (sampler_.Next()) WriteTick();
    page_.Add({{"is", "end"},
               {"t", Scaled(sampler_.time_s(), 1000)},
               {"title", title},
               {"notes",
                Json::array({replay_.DescribeDivergence(), replay_.reader().DescribeEnding()})}});
    page_.Finish();
  }

 private:
  struct Told {
    std::string state;
    double touched_at_s = pilot::kNever;
  };

  void Add(const char* kind, Json line) {
    line["is"] = kind;
    line["t"] = Scaled(replay_.time_s(), 1000);
    page_.Add(line);
  }

  // From the first thing seen, because the page draws in floats.
  Json Point(const Position& position) {
    if (!origin_) origin_ = position;
    return Scaled3(position - *origin_, 100);
  }

  uint64_t NumberOf(uint64_t id) const {
    const Cast::Actor* actor = cast_.Find(id);
    return actor != nullptr ? actor->number : 0;
  }

  void WriteTick() {
    if (sampler_.due() && level_edition_ != replay_.world().level_edition()) {
      level_edition_ = replay_.world().level_edition();
      WriteLevel();
    }
    const pilot::Ships& ships = replay_.world().ships();
    if (std::exchange(airfield_edition_, replay_.airfield_edition()) != replay_.airfield_edition())
      WriteAirfields();
    for (const Cast::Actor& actor : cast_.arrived) {
      const pilot::Ship& ship = ships[actor.handle.slot];
      Add("ship", {{"ship", actor.number},
                   {"id", std::to_string(actor.id)},
                   {"name", actor.Label()},
                   {"vehicle", actor.vehicle},
                   {"team", actor.team},
                   {"kind", actor.kind},
                   {"shape", kShapes[static_cast<size_t>(ship.vehicle->hull.shape)]},
                   {"size", Scaled3(ship.vehicle->hull.half_size_m, 200)}});
      if (!sampler_.due()) WritePose(ship, std::nullopt);
    }
    if (sampler_.due()) WritePoses();
    if (replay_.recorded() != nullptr) {
      for (const uint64_t id : replay_.recorded()->commands().ship_ids()) WriteReasons(id);
    }
    WriteHappenings();
    WriteFeltPoints();
  }

  void WriteLevel() {
    std::map<std::string, Json> pieces;
    replay_.world().level().VisitPieces([&](const std::string& name, const pilot::Piece& piece) {
      std::pair<std::weak_ptr<const pilot::Mesh>, size_t>& mesh = meshes_[piece.mesh.get()];
      if (mesh.first.expired()) {
        mesh = {piece.mesh, ++mesh_count_};
        WriteMesh(*piece.mesh, mesh.second);
      }
      const auto matrix = piece.world_from_mesh.reshaped();
      Json& line = pieces[name] = {{"name", name},
                                   {"mesh", mesh.second},
                                   {"at", Point(piece.origin)},
                                   {"matrix", std::vector<float>(matrix.begin(), matrix.end())}};
      if (pieces_[name] != line) Add("piece", line);
    });
    for (const auto& [name, line] : pieces_) {
      if (!pieces.contains(name)) Add("piece", {{"name", name}});
    }
    pieces_ = std::move(pieces);
  }

  // As strips on the ground. An airfield that has gone has none.
  void WriteAirfields() {
    constexpr float kTaxiwayWidthM = 14;
    std::set<std::string> present;
    replay_.world().VisitAirfields([&](const pilot::Airfield& airfield) {
      present.insert(airfield.name);
      Json strips = Json::array();
      const auto add = [&](const Position& from, const Position& to, float width_m) {
        strips.push_back({Point(from), Point(to), width_m});
      };
      for (const pilot::Runway& runway : airfield.runways)
        add(runway.start, runway.At({runway.length_m, 0, 0}), 2 * runway.half_width_m);
      for (const pilot::TaxiNet::Edge& edge : airfield.net.edges()) {
        if (!edge.is_runway && edge.from < edge.to)
          add(airfield.net.nodes()[edge.from], airfield.net.nodes()[edge.to], kTaxiwayWidthM);
      }
      Add("airfield", {{"name", airfield.name}, {"strips", strips}});
    });
    for (const std::string& name : std::exchange(airfields_, present)) {
      if (!present.contains(name)) Add("airfield", {{"name", name}, {"strips", Json::array()}});
    }
  }

  void WriteMesh(const pilot::Mesh& mesh, size_t number) {
    constexpr uint32_t kTrianglesPerLine = 4096;
    // Finer than a centimetre for small shapes, which may be scaled up.
    const double step = std::min(0.01, std::max<double>(mesh.half_size().maxCoeff(), 1e-6) / 1e4);
    for (uint32_t first = 0; first < mesh.triangle_count(); first += kTrianglesPerLine) {
      std::vector<int64_t> corners;
      for (uint32_t i = first; i < std::min(first + kTrianglesPerLine, mesh.triangle_count());
           ++i) {
        for (const Vec3& corner : mesh.triangle(i)) {
          for (const float value : corner) corners.push_back(Scaled(value, 1 / step));
        }
      }
      Add("mesh", {{"mesh", number}, {"step", step}, {"corners", corners}});
    }
  }

  // With whiskers, these are all that there is to show of the level.
  void WriteFeltPoints() {
    if (replay_.recorded() == nullptr) return;
    Json points = Json::array();
    for (const Position& point : replay_.world().level().newly_felt())
      points.push_back(Point(point));
    if (!points.empty()) Add("felt", {{"points", points}});
  }

  void WritePoses() {
    const v1::Controls& commands = replay_.recorded()->commands();
    absl::flat_hash_map<uint64_t, int> rows;
    for (int row = 0; row < commands.ship_ids_size(); ++row) rows[commands.ship_ids(row)] = row;
    for (const pilot::Ship& ship : replay_.world().ships()) {
      const auto row = rows.find(ship.id);
      if (ship.present && sampler_.HasNews(ship))
        WritePose(ship, row != rows.end() ? std::optional(row->second) : std::nullopt);
    }
  }

  void WritePose(const pilot::Ship& ship, std::optional<int> row) {
    const Quat& q = ship.motion.world_from_body;
    Json line = {
        {"ship", cast_.Of(ship).number},
        {"at", Point(ship.motion.position)},
        {"turn",
         {Scaled(q.x(), 1000), Scaled(q.y(), 1000), Scaled(q.z(), 1000), Scaled(q.w(), 1000)}},
        {"speed", Scaled(ship.motion.velocity.norm(), 10)},
        {"health", Scaled(ship.health, 100)}};
    if (ship.vehicle->sheet.has_obstacle()) line["drift"] = Scaled3(ship.motion.velocity, 1e4);
    if (row) {
      const v1::Controls& commands = replay_.recorded()->commands();
      const auto cell = [&](const auto& column) {
        return *row < column.size() ? static_cast<double>(column[*row]) : 0;
      };
      for (int axis = 0; axis < pilot::kAxisCount; ++axis)
        line["stick"].push_back(Scaled(cell(ControlColumn(commands, axis)), 100));
      line["boost"] = cell(commands.boost()) != 0;
      line["fire"] = cell(commands.fire()) != 0;
    }
    Add("pose", line);
  }

  // States are exact to the tick, and the rest is sampled. An empty state is an unknown one.
  void WriteReasons(uint64_t id) {
    const pilot::Ship* ship = replay_.world().Find(id);
    if (ship == nullptr || !ship->present) return;
    const Reasons reasons = replay_.ReasonsOf(id);
    const v1::Explanation& why =
        reasons.why != nullptr ? *reasons.why : v1::Explanation::default_instance();
    const uint64_t number = cast_.Of(*ship).number;
    const std::string state =
        why.state() + why.state_reason() + why.maneuver() + why.maneuver_reason();
    if (std::exchange(told_[number].state, state) != state) {
      Add("state", {{"ship", number},
                    {"state", why.state()},
                    {"reason", why.state_reason()},
                    {"maneuver", why.maneuver()},
                    {"maneuverReason", why.maneuver_reason()}});
    }
    if (!sampler_.due() || reasons.why == nullptr) return;
    Json line = {{"ship", number},
                 {"target", why.has_target_id() ? NumberOf(why.target_id()) : 0},
                 {"holdFire", why.hold_fire_reason()},
                 {"response", why.response()},
                 {"role", why.role()},
                 {"targetReason", why.target_reason()}};
    if (reasons.is_inferred()) line["inferred"] = true;
    if (reasons.has_detail()) AddDetail(why, line);
    Add("why", line);
  }

  void AddDetail(const v1::Explanation& why, Json& line) {
    const Frame& frame = replay_.frame();
    line["wanted"] = Scaled3(frame.Vector(FromProto(why.wanted_velocity())), 10);
    line["chosen"] = Scaled3(frame.Vector(FromProto(why.chosen_velocity())), 10);
    line["turnBlocked"] = why.turn_blocked();
    if (why.has_plane_normal())
      line["normal"] = Scaled3(frame.Direction(FromProto(why.plane_normal())), 1);
    for (const v1::Arc& arc : why.arcs()) {
      line["arcs"].push_back({Scaled3(frame.Direction(FromProto(arc.direction())), 100),
                              Scaled(arc.half_angle_deg(), 1), arc.triggered() ? 1 : 0});
    }
    for (int i = 0; why.weapons_size() > 1 && i < why.weapons_size(); ++i) {
      const v1::WeaponStatus& weapon = why.weapons(i);
      line["weapons"].push_back(
          {weapon.has_target_id() ? NumberOf(weapon.target_id()) : 0, weapon.hold_reason()});
    }
    for (const v1::TargetScore& row : why.targets()) {
      Json terms = Json::array();
      for (const v1::ScoreTerm& term : row.terms())
        terms.push_back(Json::array({term.name(), Scaled(term.points(), 100)}));
      line["targets"].push_back(
          {NumberOf(row.ship_id()), Scaled(row.points(), 100), row.ruled_out_by(), terms});
    }
    for (const v1::Danger& danger : why.dangers()) {
      line["dangers"].push_back({danger.has_ship_id() ? NumberOf(danger.ship_id()) : 0,
                                 Point(frame.Point(FromProto(danger.position()))),
                                 Scaled(danger.gap_m(), 10), Scaled(danger.in_s(), 10),
                                 Scaled(danger.severity(), 100)});
    }
    for (int i = (why.route_size() + kRouteStride - 1) % kRouteStride; i < why.route_size();
         i += kRouteStride) {
      line["route"].push_back(Point(frame.Point(FromProto(why.route(i)))));
    }
  }

  void WriteHappenings() {
    for (const Cast::Round& round : cast_.spent) {
      Add("round", {{"team", round.team},
                    {"from", Point(round.origin)},
                    {"to", Point(round.At(round.ends_at_s))},
                    {"hit", round.hit},
                    {"fired", Scaled(round.fired_at_s, 1000)},
                    {"ended", Scaled(round.ends_at_s, 1000)}});
    }
    for (const v1::Contact& contact : replay_.tick().contacts()) {
      const uint64_t first = NumberOf(contact.ship_id());
      const uint64_t second = contact.has_other_id() ? NumberOf(contact.other_id()) : 0;
      for (const auto& [ship, other] : {std::pair(first, second), std::pair(second, first)}) {
        if (ship != 0 &&
            replay_.time_s() - std::exchange(told_[ship].touched_at_s, replay_.time_s()) >=
                kContactsApartS) {
          Add("contact", {{"ship", ship}, {"other", other}});
        }
      }
    }
    for (const Cast::Actor& actor : cast_.left) {
      uint64_t killer = 0;
      for (const v1::Hit& hit : replay_.tick().hits()) {
        if (hit.ship_id() == actor.id && hit.has_shooter_id()) killer = NumberOf(hit.shooter_id());
      }
      Add("gone", {{"ship", actor.number}, {"destroyed", actor.destroyed}, {"by", killer}});
      told_.erase(actor.number);
    }
  }

  Replay& replay_;
  Sampler sampler_;
  const Cast& cast_;
  PageWriter page_;
  std::optional<Position> origin_;
  std::optional<uint32_t> level_edition_;
  uint64_t airfield_edition_ = 0;
  std::map<const pilot::Mesh*, std::pair<std::weak_ptr<const pilot::Mesh>, size_t>> meshes_;
  size_t mesh_count_ = 0;
  std::map<std::string, Json> pieces_;
  std::set<std::string> airfields_;
  std::map<uint64_t, Told> told_;
};

}  // namespace

void WriteDebrief(Replay& replay, const TimeSpan& span, const std::string& title,
                  std::ostream& out) {
  Debrief(replay, span, out).Write(title);
}

}  // namespace sortie::server
