#include "server/viewer/lines.h"

#include <charconv>

#include "absl/strings/str_cat.h"

namespace sortie::server {

std::string LineOf(const Json& line) {
  return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string MeshLines::Next() {
  constexpr uint32_t kTrianglesPerLine = 4096;
  // Finer than a centimetre for small shapes, which may be scaled up.
  const double step = std::min(0.01, std::max<double>(mesh->half_size().maxCoeff(), 1e-6) / 1e4);
  std::vector<int64_t> corners;
  for (const uint32_t end = std::min(first + kTrianglesPerLine, mesh->triangle_count());
       first < end; ++first) {
    for (const Vec3& corner : mesh->triangle(first)) {
      for (const float value : corner) corners.push_back(Scaled(value, 1 / step));
    }
  }
  return LineOf({{"is", "mesh"}, {"mesh", number}, {"step", step}, {"corners", corners}});
}

void Lines::Add(const char* kind, Json line) {
  line["is"] = kind;
  line["t"] = time_ms_;
  text += LineOf(line);
}

void Lines::AddRow(std::span<const int64_t> row, std::string& rows) {
  while (row.size() > 1 && row.back() == 0) row = row.first(row.size() - 1);
  constexpr size_t kMostPerNumber = 21;
  const size_t used = rows.size();
  rows.resize(used + 2 + kMostPerNumber * row.size());
  char* at = &rows[used];
  if (used > 0) *at++ = ',';
  char before = '[';
  for (const int64_t value : row) {
    *at++ = std::exchange(before, ',');
    at = std::to_chars(at, at + kMostPerNumber, value).ptr;
  }
  *at++ = ']';
  rows.resize(at - rows.data());
}

void Lines::AddRows(const char* kind, const std::string& rows) {
  absl::StrAppend(&text, R"({"is":")", kind, R"(","t":)", time_ms_, R"(,"rows":[)", rows, "]}\n");
}

std::array<int64_t, 3> Lines::Point(const Position& position) {
  if (!origin_) {
    origin_ = position;
    Add("origin", {{"height", position.z()}});
  }
  const Position from = position - *origin_;
  return {Scaled(from.x(), 100), Scaled(from.y(), 100), Scaled(from.z(), 100)};
}

}  // namespace sortie::server
