#include "client_sdk/src/tile_desk.h"

#include <algorithm>
#include <limits>

namespace sortie::sdk {

void TileDesk::Take(const v1::Reply& reply) {
  for (const uint64_t id : reply.withdrawn_tiles())
    std::erase_if(waiting_, [&](const Request& request) { return request.server_id == id; });
  if (!fill_) return;
  for (const v1::TileRequest& asked : reply.tile_requests()) {
    Request& request = waiting_.emplace_back(Request{asked.id(), ++last_id_, asked.spacing_m()});
    for (int i = 0; i + 2 < asked.places_size(); i += 3)
      request.places.push_back({asked.places(i), asked.places(i + 1), asked.places(i + 2)});
  }
}

void TileDesk::SendFilled() {
  if (!outbox_.is_open()) return;
  for (auto request = waiting_.begin(); request != waiting_.end();) {
    heights_.assign(request->places.size(), std::numeric_limits<float>::quiet_NaN());
    if (!fill_({request->id, request->spacing_m, request->places, heights_})) {
      ++request;
      continue;
    }
    v1::Tile& tile = *outbox_.AddChange().mutable_tile();
    tile.set_id(request->server_id);
    tile.mutable_heights()->Assign(heights_.begin(), heights_.end());
    request = waiting_.erase(request);
  }
}

}  // namespace sortie::sdk
