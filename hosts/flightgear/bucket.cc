#include "hosts/flightgear/bucket.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

#include "absl/strings/str_format.h"
#include "hosts/arena/globe.h"
#include "hosts/flightgear/btg_file.h"

namespace sortie::flightgear {
namespace {

constexpr int kRows = 401;  // 35 m apart.
constexpr double kLowestM = -500;
constexpr double kLevelsPerM = 4;

double WidthDegAt(double latitude_deg) {
  constexpr std::array<std::pair<double, double>, 6> kBands = {
      {{22, 0.125}, {62, 0.25}, {76, 0.5}, {83, 1}, {86, 2}, {89, 4}}};
  for (const auto& [below_deg, width_deg] : kBands) {
    if (std::abs(latitude_deg) < below_deg) return width_deg;
  }
  return 12;
}

std::string FolderName(double latitude_deg, double longitude_deg, int side_deg) {
  const auto corner = [&](double degrees) {
    return side_deg * static_cast<int>(std::floor(degrees / side_deg));
  };
  const int north = corner(latitude_deg);
  const int east = corner(longitude_deg);
  return absl::StrFormat("%c%03d%c%02d", east < 0 ? 'w' : 'e', std::abs(east),
                         north < 0 ? 's' : 'n', std::abs(north));
}

// Those of the ground and of its airports. Empty unless it has the first.
std::vector<std::filesystem::path> GroundFiles(const std::filesystem::path& list) {
  std::vector<std::filesystem::path> files;
  bool has_base = false;
  std::ifstream text(list);
  for (std::string line; std::getline(text, line);) {
    std::string kind;
    std::string name;
    std::istringstream(line) >> kind >> name;
    if (kind != "OBJECT_BASE" && kind != "OBJECT") continue;
    has_base |= kind == "OBJECT_BASE";
    const std::filesystem::path file = list.parent_path() / name;
    files.push_back(std::filesystem::exists(file) ? file : list.parent_path() / (name + ".gz"));
  }
  return has_base ? files : std::vector<std::filesystem::path>();
}

}  // namespace

Bucket Bucket::At(const Vec3& place) {
  const double south_deg = std::min(std::floor(place.x / kHeightDeg) * kHeightDeg, 90 - kHeightDeg);
  const double width_deg = WidthDegAt(south_deg + kHeightDeg / 2);
  const double longitude_deg = place.y - 360 * std::floor((place.y + 180) / 360);
  const double west_deg = std::floor(longitude_deg / width_deg) * width_deg;
  const auto north = static_cast<int>(std::floor(south_deg));
  const auto east = static_cast<int>(std::floor(west_deg));
  return {(east + 180) * (1 << 14) + (north + 90) * (1 << 6) +
              static_cast<int>((south_deg - north) / kHeightDeg) * 8 +
              static_cast<int>((west_deg - east) / width_deg),
          south_deg, west_deg, width_deg};
}

std::filesystem::path Bucket::ListPath() const {
  return std::filesystem::path("Terrain") / FolderName(south_deg, west_deg, 10) /
         FolderName(south_deg, west_deg, 1) / (std::to_string(index) + ".stg");
}

Relief::Relief(const Bucket& bucket)
    : bucket_(bucket),
      columns_(2 + static_cast<int>(kRows * bucket.width_deg / Bucket::kHeightDeg *
                                    std::cos(btRadians(bucket.south_deg)))),
      levels_(static_cast<size_t>(kRows) * columns_) {}

std::optional<Relief> Relief::Load(const Bucket& bucket, const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    const std::vector<std::filesystem::path> files = GroundFiles(folder / bucket.ListPath());
    if (files.empty()) continue;
    Relief relief(bucket);
    for (const std::filesystem::path& file : files) {
      try {
        relief.Add(file);
      } catch (const std::runtime_error& error) {
        throw std::runtime_error("the scenery file " + file.string() +
                                 " cannot be used: " + error.what());
      }
    }
    if (relief.FillGaps()) return relief;
  }
  return std::nullopt;
}

void Relief::Add(const std::filesystem::path& file) {
  constexpr double kSeam = 1e-3;  // Of a triangle, so that a sample on an edge has one side.
  BtgMesh mesh = ReadBtg(file);
  // As a column, a row and a level.
  for (btVector3& vertex : mesh.vertices) {
    const Vec3 place = arena::Geodetic(vertex);
    vertex = {std::remainder(place.y - bucket_.west_deg, 360) / bucket_.width_deg * (columns_ - 1),
              (place.x - bucket_.south_deg) / Bucket::kHeightDeg * (kRows - 1),
              (place.z - kLowestM) * kLevelsPerM};
    if (!std::isfinite(vertex.length2())) throw std::runtime_error("it is damaged");
  }
  for (const auto& corners : mesh.triangles) {
    const btVector3& a = mesh.vertices[corners[0]];
    const btVector3 b = mesh.vertices[corners[1]] - a;
    const btVector3 c = mesh.vertices[corners[2]] - a;
    const double area = b.cross(c).z();
    if (area == 0) continue;
    const auto range = [&](int axis, int count) {
      const auto [low, high] = std::minmax({0.0, b[axis], c[axis]});
      return std::pair(
          static_cast<int>(std::clamp(std::ceil(a[axis] + low - 0.01), 0.0, 1.0 * count)),
          static_cast<int>(std::clamp(a[axis] + high + 1.01, 0.0, 1.0 * count)));
    };
    const auto [first_column, end_column] = range(0, columns_);
    const auto [first_row, end_row] = range(1, kRows);
    for (int row = first_row; row < end_row; ++row) {
      for (int column = first_column; column < end_column; ++column) {
        const btVector3 at = btVector3(column, row, 0) - a;
        const double along_b = at.cross(c).z() / area;
        const double along_c = b.cross(at).z() / area;
        if (std::min({along_b, along_c, 1 - along_b - along_c}) < -kSeam) continue;
        const double level =
            std::clamp(a.z() + along_b * b.z() + along_c * c.z() + 0.5, 1.0, 65'535.0);
        uint16_t& sample = levels_[row * columns_ + column];
        sample = std::max(sample, static_cast<uint16_t>(level));
      }
    }
  }
}

// The ground has a hole for each airport, whose file may be another bucket's.
bool Relief::FillGaps() {
  const auto sweep = [&](int first, int stride, int count) {
    for (const int way : {1, -1}) {
      uint16_t last = 0;
      for (int step = 0; step < count; ++step) {
        uint16_t& sample = levels_[first + stride * (way > 0 ? step : count - 1 - step)];
        last = sample = sample != 0 ? sample : last;
      }
    }
  };
  for (int row = 0; row < kRows; ++row) sweep(row * columns_, 1, columns_);
  for (int column = 0; column < columns_; ++column) sweep(column, columns_, kRows);
  return levels_[0] != 0;
}

float Relief::HeightAt(const Vec3& place) const {
  const double x =
      std::remainder(place.y - bucket_.west_deg, 360) / bucket_.width_deg * (columns_ - 1);
  const double y = (place.x - bucket_.south_deg) / Bucket::kHeightDeg * (kRows - 1);
  const int column = std::clamp(static_cast<int>(x), 0, columns_ - 2);
  const int row = std::clamp(static_cast<int>(y), 0, kRows - 2);
  const auto along = [&](int first) {
    return std::lerp(levels_[first], levels_[first + 1], x - column);
  };
  const int first = row * columns_ + column;
  return static_cast<float>(kLowestM + std::lerp(along(first), along(first + columns_), y - row) /
                                           kLevelsPerM);
}

}  // namespace sortie::flightgear
