#include "client_sdk/src/whiskers.h"

namespace sortie::sdk {

void CastWhiskers(const v1::Whiskers& asked, uint64_t asked_on_tick, const Roster& roster,
                  const CastRay& cast_ray, v1::Whiskers* answer) {
  answer->Clear();
  const int rows = std::min({asked.ship_ids_size(), asked.offsets_size() / 3,
                             asked.directions_size() / 3, asked.lengths_size()});
  for (int row = 0; row < rows; ++row) {
    const Roster::Entry* entry = roster.Find(asked.ship_ids(row));
    if (entry == nullptr || !entry->state || asked_on_tick < entry->first_tick) continue;
    const float* offset = &asked.offsets()[3 * row];
    const float* direction = &asked.directions()[3 * row];
    const Vec3& position = entry->state->position;
    const Ray ray{asked.ship_ids(row),
                  {position.x + offset[0], position.y + offset[1], position.z + offset[2]},
                  {direction[0], direction[1], direction[2]},
                  asked.lengths(row)};
    answer->add_ship_ids(ray.ship_id);
    answer->mutable_offsets()->Add(offset, offset + 3);
    answer->mutable_directions()->Add(direction, direction + 3);
    answer->add_lengths(asked.lengths(row));
    answer->add_distances(static_cast<float>(cast_ray(ray)));
  }
}

}  // namespace sortie::sdk
