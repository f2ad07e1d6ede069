#include "hosts/arena/level_bytes.h"

#include <algorithm>
#include <sstream>

#include "absl/strings/match.h"

namespace sortie::arena {
namespace {

// Assimp skips a vertex that is indented, follows a byte-order mark or has a number like ".5", and
// every face after it then joins the wrong corners. It also trips over a comment after a face.
std::string PlainObj(const std::string& text) {
  std::string plain = "\n";
  bool in_comment = false;
  for (size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
    const char c = text[i] == '\r' ? '\n' : text[i] == '\t' ? ' ' : text[i];
    in_comment = c == '#' || (in_comment && c != '\n');
    if (in_comment || (plain.back() == '\n' && (c == ' ' || c == '\n'))) continue;
    if (c == '.' && (plain.back() == ' ' || plain.back() == '-' || plain.back() == '+'))
      plain += '0';
    plain += c;
  }
  return plain + '\n';
}

size_t PlyBytes(const std::string& type) {
  if (absl::StrContains(type, "char") || type.ends_with("8")) return 1;
  if (absl::StrContains(type, "short") || type.ends_with("16")) return 2;
  return type == "double" || type.ends_with("64") ? 8 : 4;
}

// Whether the body is as long as the header promises, with three corners to a face.
bool IsWholePly(const std::string& bytes) {
  const size_t body = bytes.find('\n', bytes.find("end_header"));
  if (body == std::string::npos) return false;
  std::istringstream header(bytes.substr(0, body));
  double count = 0;
  double least_words = 0;
  double least_bytes = 0;
  for (std::string line; std::getline(header, line);) {
    std::string keyword, first, second, third, name;
    std::istringstream(line) >> keyword >> first >> second >> third >> name;
    if (keyword == "element") std::istringstream(second) >> count;
    if (keyword != "property") continue;
    const size_t items = name.starts_with("vertex_ind") ? 3 : 0;
    least_words += count * static_cast<double>(1 + items);
    least_bytes +=
        count * static_cast<double>(first == "list" ? PlyBytes(second) + items * PlyBytes(third)
                                                    : PlyBytes(first));
  }
  if (!absl::StrContains(header.str(), "format ascii"))
    return static_cast<double>(bytes.size() - body - 1) >= least_bytes;
  size_t words = 0;
  for (size_t i = body + 1; i < bytes.size(); ++i)
    words += bytes[i] > ' ' && bytes[i - 1] <= ' ' ? 1 : 0;
  return static_cast<double>(words) >= least_words;
}

bool IsTextStl(const std::string& bytes) {
  return absl::StrContains(bytes.substr(0, 100), "solid") && bytes.find('\0') == std::string::npos;
}

}  // namespace

std::string PrepareLevelBytes(const std::string& format, std::string& bytes) {
  const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (utf16) return "it is UTF-16; save it as UTF-8";
  if (format == ".obj") bytes = PlainObj(bytes);
  if (format == ".ply" && !IsWholePly(bytes)) return "it is cut off, or is no PLY file";
  if (format == ".stl" && IsTextStl(bytes) && !absl::StrContains(bytes, "endsolid"))
    return "it is cut off: it has no endsolid";
  return "";
}

}  // namespace sortie::arena
