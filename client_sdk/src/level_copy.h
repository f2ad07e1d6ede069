#pragma once

#include <map>

#include "client_sdk/src/outbox.h"
#include "sortie/world.h"

namespace sortie::sdk {

// The level as the server should have it.
class LevelCopy {
 public:
  explicit LevelCopy(Outbox& outbox) : outbox_(outbox) {}

  Status DefineMesh(const std::string& name, std::span<const float> vertices,
                    std::span<const uint32_t> indices);
  Status DefineHeightField(const std::string& name, const HeightField& field);
  // `piece` has its shape set.
  Status Place(const std::string& name, const Pose& pose, v1::Piece piece);

  void ShiftOrigin(const Vec3& origin);
  // Puts all of it into the outbox, for a new stream.
  void Restore();

 private:
  using Chunks = std::vector<std::shared_ptr<const v1::FlyRequest>>;

  void Store(const std::string& name, std::vector<v1::ShapeChunk> chunks);

  Outbox& outbox_;
  std::map<std::string, Chunks> shapes_;
  std::map<std::string, v1::Piece> pieces_;
};

}  // namespace sortie::sdk
