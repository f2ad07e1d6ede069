#include "hosts/flightgear/btg_file.h"

#include <zlib.h>

#include <bit>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

namespace sortie::flightgear {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint16_t kSignature = 0x5347;  // "SG"
constexpr uint16_t kFirstWideVersion = 10;
constexpr size_t kMostBytes = 500'000'000;
enum ObjectType : uint8_t { kSphere = 0, kVertices = 1, kTriangles = 10, kStrips = 11, kFans = 12 };
enum PropertyType : uint8_t { kIndexMask = 1, kAttributeMask = 2 };
// Each corner has an index for each bit that is set, and its vertex is the first.
constexpr uint8_t kVertexAndTexture = 0b1001;

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  bool empty() const { return bytes_.empty(); }
  std::string_view Take(size_t count) {
    if (count > bytes_.size()) throw std::runtime_error("it is cut short");
    return std::exchange(bytes_, bytes_.substr(count)).substr(0, count);
  }
  template <class Value>
  Value Read() {
    Value value{};
    std::memcpy(&value, Take(sizeof(value)).data(), sizeof(value));
    return value;
  }
  template <class Part>
  btVector3 Vector() {
    const auto parts = Read<std::array<Part, 3>>();
    return {parts[0], parts[1], parts[2]};
  }
  uint32_t Count(bool is_wide) { return is_wide ? Read<uint32_t>() : Read<uint16_t>(); }
  ByteReader Block() { return ByteReader(Take(Read<uint32_t>())); }

 private:
  std::string_view bytes_;
};

std::string Unpacked(const std::filesystem::path& path) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw std::runtime_error("it cannot be read");
  constexpr size_t kChunk = 1 << 20;
  std::string bytes;
  for (int length = kChunk; length == kChunk;) {
    const size_t before = bytes.size();
    bytes.resize(before + kChunk);
    length = gzread(file.get(), &bytes[before], kChunk);
    if (length < 0 || before > kMostBytes) throw std::runtime_error("it is damaged");
    bytes.resize(before + length);
  }
  return bytes;
}

void AddFaces(uint8_t type, ByteReader element, int indices_each, bool is_wide, BtgMesh& mesh) {
  std::vector<uint32_t> corners;
  while (!element.empty()) {
    corners.push_back(element.Count(is_wide));
    if (corners.back() >= mesh.vertices.size()) throw std::runtime_error("it is damaged");
    for (int other = 1; other < indices_each; ++other) element.Count(is_wide);
  }
  for (size_t last = 2; last < corners.size(); last += type == kTriangles ? 3 : 1)
    mesh.triangles.push_back(
        {corners[type == kFans ? 0 : last - 2], corners[last - 1], corners[last]});
}

}  // namespace

BtgMesh ReadBtg(const std::filesystem::path& path) {
  const std::string bytes = Unpacked(path);
  ByteReader file(bytes);
  const bool is_wide = file.Read<uint16_t>() >= kFirstWideVersion;
  if (file.Read<uint16_t>() != kSignature) throw std::runtime_error("it is no terrain file");
  file.Read<uint32_t>();  // When it was made.
  BtgMesh mesh;
  btVector3 centre(0, 0, 0);
  for (uint32_t objects = file.Count(is_wide); objects > 0; --objects) {
    const auto type = file.Read<uint8_t>();
    uint32_t properties = file.Count(is_wide);
    uint32_t elements = file.Count(is_wide);
    uint8_t index_mask = kVertexAndTexture;
    uint32_t attribute_mask = 0;
    for (; properties > 0; --properties) {
      const auto property = file.Read<uint8_t>();
      ByteReader value = file.Block();
      if (property == kIndexMask) index_mask = value.Read<uint8_t>();
      if (property == kAttributeMask) attribute_mask = value.Read<uint32_t>();
    }
    for (; elements > 0; --elements) {
      ByteReader element = file.Block();
      if (type == kSphere) centre = element.Vector<double>();
      while (type == kVertices && !element.empty())
        mesh.vertices.push_back(centre + element.Vector<float>());
      if (type >= kTriangles && type <= kFans)
        AddFaces(type, element, std::popcount(index_mask) + std::popcount(attribute_mask), is_wide,
                 mesh);
    }
  }
  return mesh;
}

}  // namespace sortie::flightgear
