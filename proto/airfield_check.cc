#include "proto/airfield_check.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "proto/ranges.h"

namespace sortie {
namespace {

constexpr int kMaxRunways = 16;
constexpr int kMaxTaxiwayPoints = 1000;
constexpr int kMaxParking = 256;
constexpr size_t kMaxNameBytes = 256;
constexpr double kShortestRunwayM = 50;
constexpr double kFurthestParkingM = 200;
constexpr double kWidestM = 100'000;
constexpr float kDefaultWidthM = 45;

double Apart(const v1::Vec3& a, const v1::Vec3& b) {
  return std::hypot(a.x() - b.x(), a.y() - b.y(), a.z() - b.z());
}

bool IsNearSegment(const v1::Vec3& point, const v1::Vec3& from, const v1::Vec3& to, double within) {
  const auto is_between = [within](double at, double a, double b) {
    return at >= std::min(a, b) - within && at <= std::max(a, b) + within;
  };
  if (!is_between(point.x(), from.x(), to.x()) || !is_between(point.y(), from.y(), to.y()) ||
      !is_between(point.z(), from.z(), to.z()))
    return false;
  const double length = Apart(from, to);
  const double start = Apart(point, from);
  const double end = Apart(point, to);
  const double along =
      length > 0 ? (start * start - end * end + length * length) / (2 * length) : 0;
  if (along <= 0 || along >= length) return std::min(start, end) <= within;
  return start * start - along * along <= within * within;
}

void FillIn(v1::Airfield& airfield) {
  for (v1::Runway& runway : *airfield.mutable_runways()) {
    if (!runway.has_width_m()) runway.set_width_m(kDefaultWidthM);
  }
  for (int i = 0; i < airfield.parking_size(); ++i) {
    if (airfield.parking(i).name().empty())
      airfield.mutable_parking(i)->set_name(absl::StrCat(i + 1));
  }
}

// With its places as points on a sphere, which gives lengths well enough to check them.
v1::Airfield InMetres(v1::Airfield airfield) {
  constexpr double kRadiusM = 6'371'000;
  constexpr double kDegree = std::numbers::pi / 180;
  const auto convert = [](v1::Vec3& place) {
    const double radius_m = kRadiusM + place.z();
    const double latitude = place.x() * kDegree;
    const double longitude = place.y() * kDegree;
    place.set_x(radius_m * std::cos(latitude) * std::cos(longitude));
    place.set_y(radius_m * std::cos(latitude) * std::sin(longitude));
    place.set_z(radius_m * std::sin(latitude));
  };
  for (v1::Runway& runway : *airfield.mutable_runways()) {
    if (runway.has_start()) convert(*runway.mutable_start());
    if (runway.has_end()) convert(*runway.mutable_end());
  }
  for (v1::Taxiway& taxiway : *airfield.mutable_taxiways())
    std::ranges::for_each(*taxiway.mutable_points(), convert);
  for (v1::Parking& parking : *airfield.mutable_parking()) {
    if (parking.has_position()) convert(*parking.mutable_position());
  }
  return airfield;
}

// Keeps the first fault that it comes upon.
class Checker {
 public:
  Checker(const v1::Airfield& airfield, double unit_m) : airfield_(airfield), unit_m_(unit_m) {}

  std::optional<SheetFault> Run() {
    Require(!airfield_.name().empty() && airfield_.name().size() <= kMaxNameBytes, "name",
            "needs 1 to 256 bytes");
    Require(airfield_.runways_size() <= kMaxRunways, "runways",
            "has more than 16 entries; send fewer");
    Require(!airfield_.parking().empty() && airfield_.parking_size() <= kMaxParking, "parking",
            "needs 1 to 256 places");
    for (int i = 0; !fault_ && i < airfield_.runways_size(); ++i)
      Check(airfield_.runways(i), absl::StrCat("runways[", i, "]."));
    for (int i = 0; !fault_ && i < airfield_.taxiways_size(); ++i)
      Check(airfield_.taxiways(i), absl::StrCat("taxiways[", i, "].points"));
    names_.clear();
    for (int i = 0; !fault_ && i < airfield_.parking_size(); ++i)
      Check(airfield_.parking(i), absl::StrCat("parking[", i, "]."));
    return fault_;
  }

 private:
  void Require(bool holds, const std::string& field, const char* otherwise) {
    if (!holds && !fault_) fault_ = {field, absl::StrCat(field, " ", otherwise)};
  }

  void CheckName(const std::string& name, const std::string& field) {
    Require(!name.empty() && name.size() <= kMaxNameBytes, field, "needs 1 to 256 bytes");
    Require(names_.insert(name).second, field, "is used twice; give each its own name");
  }

  void CheckPoint(bool is_set, const v1::Vec3& point, const std::string& field) {
    Require(is_set, field, "is missing; it is required");
    Require(Apart(point, {}) * unit_m_ <= kMaxPositionM, field,
            "is not finite, or not within 1e12 m");
    if (first_ == nullptr) first_ = &point;
    Require(Apart(point, *first_) * unit_m_ <= kWidestM, field,
            "is over 100 km from the rest of the airfield; check its unit");
  }

  void Check(const v1::Runway& runway, const std::string& path) {
    CheckName(runway.name(), path + "name");
    if (!runway.reverse_name().empty()) CheckName(runway.reverse_name(), path + "reverse_name");
    CheckPoint(runway.has_start(), runway.start(), path + "start");
    CheckPoint(runway.has_end(), runway.end(), path + "end");
    Require(Apart(runway.start(), runway.end()) * unit_m_ >= kShortestRunwayM, path + "end",
            "is under 50 m from the start; make the runway longer");
    Require(runway.width_m() >= 5 && runway.width_m() <= 1000, path + "width_m",
            "is out of range; use a value from 5 to 1000");
  }

  void Check(const v1::Taxiway& taxiway, const std::string& field) {
    Require(taxiway.points_size() >= 2, field, "needs 2 or more");
    taxiway_points_ += taxiway.points_size();
    Require(taxiway_points_ <= kMaxTaxiwayPoints, "taxiways",
            "have over 1,000 points in all; send fewer");
    for (const v1::Vec3& point : taxiway.points()) CheckPoint(true, point, field);
  }

  void Check(const v1::Parking& parking, const std::string& path) {
    CheckName(parking.name(), path + "name");
    CheckPoint(parking.has_position(), parking.position(), path + "position");
    if (airfield_.runways().empty()) return;
    const double within = kFurthestParkingM / unit_m_;
    bool is_near = false;
    for (const v1::Runway& runway : airfield_.runways())
      is_near = is_near || IsNearSegment(parking.position(), runway.start(), runway.end(), within);
    for (const v1::Taxiway& taxiway : airfield_.taxiways()) {
      for (int i = 1; !is_near && i < taxiway.points_size(); ++i)
        is_near =
            IsNearSegment(parking.position(), taxiway.points(i - 1), taxiway.points(i), within);
    }
    Require(is_near, path + "position",
            "is over 200 m from every taxiway and runway; add a taxiway to it");
  }

  const v1::Airfield& airfield_;
  double unit_m_;
  std::optional<SheetFault> fault_;
  std::set<std::string> names_;
  const v1::Vec3* first_ = nullptr;
  int taxiway_points_ = 0;
};

}  // namespace

std::optional<SheetFault> CompleteAirfield(v1::Airfield& airfield, double unit_m,
                                           bool is_on_earth) {
  FillIn(airfield);
  return Checker(is_on_earth ? InMetres(airfield) : airfield, unit_m).Run();
}

}  // namespace sortie
