#pragma once

#include <map>

#include "server/viewer/cast.h"
#include "server/viewer/lines.h"

namespace sortie::server {

// The level, the airfields and the zones, as they change.
class SceneryLines {
 public:
  // It writes at most so many pieces for a sample, and the rest for later ones.
  explicit SceneryLines(size_t pieces_per_sample) : pieces_per_sample_(pieces_per_sample) {}

  void Write(const Moment& moment, const Cast& cast, bool is_sampled, Lines& lines);

 private:
  struct Shown {
    Position origin;
    pilot::Mat3 world_from_mesh;
    uint64_t seen_on_pass = 0;
  };

  void WritePieces(const pilot::World& world, const Cast& cast, Lines& lines);
  size_t NumberFor(const std::shared_ptr<const pilot::Mesh>& mesh, Lines& lines);
  void WriteSites(const pilot::World& world, Lines& lines);

  size_t pieces_per_sample_;
  size_t samples_to_skip_ = 0;
  std::optional<uint32_t> level_edition_;
  std::optional<uint64_t> sites_edition_;
  uint64_t passes_ = 0;
  std::map<uint32_t, Shown> pieces_;  // By life.
  std::map<const pilot::Mesh*, std::pair<std::weak_ptr<const pilot::Mesh>, size_t>> meshes_;
  size_t mesh_count_ = 0;
  std::map<std::string, Json> sites_;
};

}  // namespace sortie::server
