#pragma once

#include "server/viewer/cast.h"
#include "server/viewer/drift_filter.h"
#include "server/viewer/lines.h"

namespace sortie::server {

// Such as "gun", "turret beam 2" or "bombs", for each of a vehicle's weapons.
std::vector<std::string> WeaponNames(const pilot::Vehicle& vehicle);

// The ships: their coming and going, their poses and controls, and what they fire.
class ShipLines {
 public:
  void WriteArrivals(const Moment& moment, const Cast& cast, Lines& lines);
  // `is_fine` is for samples so close that a coarse attitude would be seen to shake.
  void WritePoses(const Moment& moment, const Cast& cast, bool is_fine, Lines& lines);
  // Between samples.
  void WritePosesOf(std::span<const uint64_t> ids, const Moment& moment, const Cast& cast,
                    Lines& lines);
  static void WriteRounds(const Cast& cast, Lines& lines);
  static void WriteStores(const Cast& cast, Lines& lines);
  void WriteContacts(const Moment& moment, const Cast& cast, Lines& lines);
  void WriteDepartures(const Moment& moment, const Cast& cast, Lines& lines);

 private:
  // An actor's number, and then the change in each of the columns that page/thing.js names.
  using Row = std::array<int64_t, 17>;

  void FindCommands(const Moment& moment);
  void AddPose(const pilot::Ship& ship, const Moment& moment, const Cast& cast, Lines& lines);

  DriftFilter drift_;
  double turn_scale_ = 1000;
  std::vector<Row> last_;          // By slot.
  std::vector<int> command_rows_;  // By slot; negative for none.
  std::string rows_;
  absl::flat_hash_map<uint64_t, double> touched_at_s_;
};

}  // namespace sortie::server
