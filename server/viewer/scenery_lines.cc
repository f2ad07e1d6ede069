#include "server/viewer/scenery_lines.h"

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "pilot/airfield/airfield.h"

namespace sortie::server {
namespace {

// Looking at this many pieces costs about as much as writing one.
constexpr size_t kLooksPerPiece = 20;

Json StripsOf(const pilot::Airfield& airfield, Lines& lines) {
  constexpr float kTaxiwayWidthM = 14;
  Json strips = Json::array();
  const auto add = [&](const Position& from, const Position& to, float width_m) {
    strips.push_back({lines.Point(from), lines.Point(to), width_m});
  };
  for (const pilot::Runway& runway : airfield.runways)
    add(runway.start, runway.At({runway.length_m, 0, 0}), 2 * runway.half_width_m);
  for (const pilot::TaxiNet::Edge& edge : airfield.net.edges()) {
    if (!edge.is_runway && edge.from < edge.to)
      add(airfield.net.nodes()[edge.from], airfield.net.nodes()[edge.to], kTaxiwayWidthM);
  }
  return strips;
}

Json ShapeOf(const pilot::Zone& zone, Lines& lines) {
  const Quat& q = zone.orientation;
  return {
      {"kind", absl::AsciiStrToLower(absl::StripPrefix(v1::Zone::Kind_Name(zone.kind), "KIND_"))},
      {"shape", std::string(v1::Zone::descriptor()->FindFieldByNumber(zone.shape)->name())},
      {"at", lines.Point(zone.position)},
      {"turn", {q.x(), q.y(), q.z(), q.w()}},
      {"half", Scaled3(zone.half_size_m, 100)},
      {"angle", zone.half_angle},
      {"team", zone.team}};
}

}  // namespace

void SceneryLines::Write(const Moment& moment, const Cast& cast, bool is_sampled, Lines& lines) {
  const pilot::World& world = moment.world();
  if (moment.reply != nullptr) {
    // With whiskers, these are all that there is to show of the level.
    Json points = Json::array();
    for (const Position& point : world.level().newly_felt()) points.push_back(lines.Point(point));
    if (!points.empty()) lines.Add("felt", {{"points", points}});
  }
  if (!is_sampled) return;
  if (samples_to_skip_ > 0) {
    --samples_to_skip_;
  } else if (level_edition_ != world.level_edition()) {
    WritePieces(world, cast, lines);
  }
  if (std::exchange(sites_edition_, moment.tidings.sites_edition()) !=
      moment.tidings.sites_edition())
    WriteSites(world, lines);
}

size_t SceneryLines::NumberFor(const std::shared_ptr<const pilot::Mesh>& mesh, Lines& lines) {
  auto& [known, number] = meshes_[mesh.get()];
  if (known.expired()) {
    if (number != 0) lines.Add("unused", {{"mesh", number}});
    known = mesh;
    number = ++mesh_count_;
    lines.meshes.push_back({mesh, number});
  }
  return number;
}

void SceneryLines::WritePieces(const pilot::World& world, const Cast& cast, Lines& lines) {
  ++passes_;
  size_t written = 0;
  world.level().VisitPieces([&](const std::string& /*name*/, const pilot::Piece& piece) {
    const auto shown = pieces_.find(piece.life);
    if (shown != pieces_.end()) {
      shown->second.seen_on_pass = passes_;
      if (shown->second.origin == piece.origin &&
          shown->second.world_from_mesh == piece.world_from_mesh)
        return;
    }
    if (++written > pieces_per_sample_) return;
    pieces_[piece.life] = {piece.origin, piece.world_from_mesh, passes_};
    Json line = {{"piece", piece.life},
                 {"mesh", NumberFor(piece.mesh, lines)},
                 {"at", lines.Point(piece.origin)}};
    for (const float value : piece.world_from_mesh.reshaped())
      line["matrix"].push_back(std::round(value * 1e6) / 1e6);
    if (piece.placement.is_door) line["door"] = true;
    const pilot::Ship* parent = Find(world.ships(), piece.placement.parent);
    if (parent != nullptr && piece.placement.is_hull) line["hull"] = cast.Of(*parent).number;
    lines.Add("piece", std::move(line));
  });
  std::erase_if(pieces_, [&](const auto& shown) {
    if (shown.second.seen_on_pass != passes_) lines.Add("piece", {{"piece", shown.first}});
    return shown.second.seen_on_pass != passes_;
  });
  std::erase_if(meshes_, [&](const auto& known) {
    const auto& [mesh, number] = known.second;
    const bool is_gone = mesh.expired();
    if (is_gone) lines.Add("unused", {{"mesh", number}});
    return is_gone;
  });
  if (written <= pieces_per_sample_) level_edition_ = world.level_edition();
  samples_to_skip_ = pieces_.size() / kLooksPerPiece / pieces_per_sample_;
}

// A site that has gone has only its key.
void SceneryLines::WriteSites(const pilot::World& world, Lines& lines) {
  std::map<std::string, Json> sites;
  world.VisitAirfields([&](const pilot::Airfield& airfield) {
    sites["airfield " + airfield.name] = {{"name", airfield.name},
                                          {"strips", StripsOf(airfield, lines)}};
  });
  world.zones().VisitAll([&](const pilot::Zone& zone) {
    sites["zone " + zone.name] = {{"name", zone.name}, {"zone", ShapeOf(zone, lines)}};
  });
  for (auto& [key, line] : sites) {
    line["key"] = key;
    if (sites_[key] != line) lines.Add("site", line);
  }
  for (const auto& [key, line] : sites_) {
    if (!sites.contains(key)) lines.Add("site", {{"key", key}});
  }
  sites_ = std::move(sites);
}

}  // namespace sortie::server
