#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>

#include "pilot/space/mesh.h"
#include "server/session/frame.h"

// The lines of JSON that page/flight.js reads. Positions are whole centimetres in the pilots'
// frame, and times are milliseconds.
namespace sortie::server {

using Json = nlohmann::json;

inline int64_t Scaled(double value, double factor) {
  const double scaled = value * factor;
  return std::abs(scaled) < 4e15 ? static_cast<int64_t>(std::nearbyint(scaled)) : 0;
}

template <class Vector>
Json Scaled3(const Vector& v, double factor) {
  return {Scaled(v.x(), factor), Scaled(v.y(), factor), Scaled(v.z(), factor)};
}

// With its line feed.
std::string LineOf(const Json& line);

// A mesh has many lines, which can be made later and on any thread.
struct MeshLines {
  bool is_done() const { return first >= mesh->triangle_count(); }
  std::string Next();

  std::shared_ptr<const pilot::Mesh> mesh;
  size_t number = 0;
  uint32_t first = 0;
};

// Gathers the lines of a tick.
class Lines {
 public:
  void SetTime(double time_s) { time_ms_ = Scaled(time_s, 1000); }
  void Add(const char* kind, Json line);
  // For what is too plentiful for a tree of JSON. A row's last zeros are left out.
  static void AddRow(std::span<const int64_t> row, std::string& rows);
  void AddRows(const char* kind, const std::string& rows);

  // From the first thing seen, because the page draws in floats.
  std::array<int64_t, 3> Point(const Position& position);

  // Whoever takes these clears them, and sends the meshes first.
  std::vector<MeshLines> meshes;
  std::string text;

 private:
  int64_t time_ms_ = 0;
  std::optional<Position> origin_;
};

}  // namespace sortie::server
