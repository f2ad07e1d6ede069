#include "server/session/growth.h"

#include "pilot/space/tile_tree.h"
#include "server/session/shape_reader.h"

namespace sortie::server {
namespace {

constexpr uint64_t kBytesPerTriangle = 150;
constexpr uint64_t kBytesPerShip = 16'000;
constexpr uint64_t kBytesPerVehicleType = 6000;
constexpr uint64_t kBytesPerPiece = 600;
// For what is kept much as it was sent.
constexpr uint64_t kBytesPerByteSent = 8;

uint64_t GrowthOf(const v1::Change& change) {
  switch (change.kind_case()) {
    case v1::Change::kSpawn:
      return kBytesPerShip;
    case v1::Change::kPlacePiece:
      return kBytesPerPiece;
    case v1::Change::kTile:
      return pilot::TileTree::kBytesPerTile;
    case v1::Change::kDefineVehicle:
      return kBytesPerVehicleType + kBytesPerByteSent * change.ByteSizeLong();
    case v1::Change::kDefineDoctrine:
    case v1::Change::kGiveOrders:
    case v1::Change::kLoadMemory:
    case v1::Change::kPlaceAirfield:
    case v1::Change::kPlaceZone:
      return kBytesPerByteSent * change.ByteSizeLong();
    default:
      return 0;
  }
}

}  // namespace

uint64_t ExpectedGrowth(const v1::FlyRequest& request) {
  if (request.has_shape_chunk()) return kBytesPerTriangle * CountTriangles(request.shape_chunk());
  uint64_t bytes = 0;
  for (const v1::Change& change : request.tick().changes()) bytes += GrowthOf(change);
  for (const v1::Change& change : request.changes().changes()) bytes += GrowthOf(change);
  return bytes;
}

}  // namespace sortie::server
