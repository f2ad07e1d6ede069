#pragma once

#include "client_sdk/src/outbox.h"
#include "sortie/world.h"

namespace sortie::sdk {

// The server's requests for tiles, until the host has filled them. No copy of a tile is kept, since
// another server asks for its own.
class TileDesk {
 public:
  TileDesk(const Terrain& terrain, Outbox& outbox) : fill_(terrain.fill_tile), outbox_(outbox) {}

  void BeginStream() { waiting_.clear(); }
  void Take(const v1::Reply& reply);
  void SendFilled();

 private:
  struct Request {
    uint64_t server_id;
    uint64_t id;  // Each server counts from 1, and the host must not take one tile for another.
    float spacing_m;
    std::vector<Vec3> places;
  };

  std::function<bool(const Tile&)> fill_;
  Outbox& outbox_;
  std::vector<Request> waiting_;
  std::vector<float> heights_;
  uint64_t last_id_ = 0;
};

}  // namespace sortie::sdk
