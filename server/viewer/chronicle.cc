#include "server/viewer/chronicle.h"

namespace sortie::server {

void Chronicle::Write(const Moment& moment, const Cast& cast, const Detail& detail) {
  lines.SetTime(moment.time_s());
  highlighted_.clear();
  for (const Cast::Actor& actor : cast.arrived) highlighted_.push_back(actor.id);
  if (moment.reply != nullptr) {
    for (const v1::Event& event : moment.reply->events()) {
      if (event.has_launch() || event.has_bail_out()) highlighted_.push_back(event.ship_id());
    }
  }
  std::ranges::sort(highlighted_);

  ships_.WriteArrivals(moment, cast, lines);
  if (detail.is_sampled) {
    ships_.WritePoses(moment, cast, detail.is_fine, lines);
  } else {
    ships_.WritePosesOf(highlighted_, moment, cast, lines);
  }
  scenery_.Write(moment, cast, detail.is_sampled, lines);
  if (detail.has_rounds) ShipLines::WriteRounds(cast, lines);
  ShipLines::WriteStores(cast, lines);
  ships_.WriteContacts(moment, cast, lines);
  events_.Write(moment, cast, lines);
  ships_.WriteDepartures(moment, cast, lines);
}

}  // namespace sortie::server
