// The peer of the load benchmarks: DetourCrowd's agents head for random goals on a level's streets.
// It prints one JSON object.
#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <cmath>
#include <ctime>
#include <iostream>
#include <memory>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "hosts/arena/dice.h"
#include "hosts/arena/level_file.h"

namespace sortie::peer {
namespace {

constexpr int kAgents = 200;
constexpr int kHz = 60;
constexpr int kWarmUpS = 3;
constexpr float kRadiusM = 2.5F;
constexpr float kHeightM = 2;
// As in the arena's race.
constexpr float kGoalApartM = 150;
constexpr float kArrivedM = 8;

using Point = std::array<float, 3>;  // Y is up.

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void Require(bool ok, const char* step) {
  if (!ok) throw std::runtime_error(absl::StrFormat("cannot %s", step));
}

// By the steps and the proportions of Recast's own sample.
void BuildNavMesh(const arena::Scenery& level, dtNavMesh& nav_mesh) {
  constexpr float kCellM = 0.5F;
  constexpr float kLayerM = 0.25F;
  constexpr auto kRadiusCells = static_cast<int>(kRadiusM / kCellM);
  constexpr int kHeightLayers = 8;
  constexpr int kClimbLayers = 2;
  std::vector<float> vertices;
  for (const btVector3& v : level.vertices) {
    for (const double m : {v.x(), v.z(), -v.y()}) vertices.push_back(static_cast<float>(m));
  }
  const std::vector<int> indices(level.indices.begin(), level.indices.end());
  const auto vertex_count = static_cast<int>(level.vertices.size());
  const auto triangles = static_cast<int>(indices.size() / 3);
  Point low{};
  Point high{};
  int width = 0;
  int depth = 0;
  rcCalcBounds(vertices.data(), vertex_count, low.data(), high.data());
  rcCalcGridSize(low.data(), high.data(), kCellM, &width, &depth);

  rcContext context(false);
  const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  Require(
      rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), kCellM, kLayerM),
      "make the height field");
  std::vector<unsigned char> areas(triangles);
  rcMarkWalkableTriangles(&context, 45, vertices.data(), vertex_count, indices.data(), triangles,
                          areas.data());
  Require(rcRasterizeTriangles(&context, vertices.data(), vertex_count, indices.data(),
                               areas.data(), triangles, *solid, kClimbLayers),
          "rasterise the level");
  rcFilterLowHangingWalkableObstacles(&context, kClimbLayers, *solid);
  rcFilterLedgeSpans(&context, kHeightLayers, kClimbLayers, *solid);
  rcFilterWalkableLowHeightSpans(&context, kHeightLayers, *solid);

  const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  Require(rcBuildCompactHeightfield(&context, kHeightLayers, kClimbLayers, *solid, *open) &&
              rcErodeWalkableArea(&context, kRadiusCells, *open) &&
              rcBuildDistanceField(&context, *open) &&
              rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20) &&
              rcBuildContours(&context, *open, 1.3F, 8 * kRadiusCells, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh) &&
              rcBuildPolyMeshDetail(&context, *mesh, *open, 6 * kCellM, kLayerM, *detail),
          "build the polygons");
  std::fill_n(mesh->flags, mesh->npolys, 1);

  dtNavMeshCreateParams params{.verts = mesh->verts,
                               .vertCount = mesh->nverts,
                               .polys = mesh->polys,
                               .polyFlags = mesh->flags,
                               .polyAreas = mesh->areas,
                               .polyCount = mesh->npolys,
                               .nvp = mesh->nvp,
                               .detailMeshes = detail->meshes,
                               .detailVerts = detail->verts,
                               .detailVertsCount = detail->nverts,
                               .detailTris = detail->tris,
                               .detailTriCount = detail->ntris,
                               .walkableHeight = kHeightM,
                               .walkableRadius = kRadiusM,
                               .walkableClimb = kClimbLayers * kLayerM,
                               .cs = kCellM,
                               .ch = kLayerM,
                               .buildBvTree = true};
  dtVcopy(params.bmin, mesh->bmin);
  dtVcopy(params.bmax, mesh->bmax);
  unsigned char* data = nullptr;
  int size = 0;
  Require(dtCreateNavMeshData(&params, &data, &size) &&
              dtStatusSucceed(nav_mesh.init(data, size, DT_TILE_FREE_DATA)),
          "make the navigation mesh");
}

// The connected part with the most polygons, which leaves out roofs and the insides of buildings.
std::set<dtPolyRef> FindStreets(const dtNavMesh& nav_mesh) {
  const dtMeshTile* tile = nav_mesh.getTile(0);
  std::set<dtPolyRef> seen;
  std::vector<dtPolyRef> largest;
  for (int first = 0; first < tile->header->polyCount; ++first) {
    std::vector<dtPolyRef> part;
    const auto take = [&](dtPolyRef polygon) {
      if (seen.insert(polygon).second) part.push_back(polygon);
    };
    take(nav_mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(first));
    for (size_t i = 0; i < part.size(); ++i) {
      const dtPoly& polygon = tile->polys[nav_mesh.decodePolyIdPoly(part[i])];
      for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
        take(tile->links[link].ref);
    }
    if (part.size() > largest.size()) largest = part;
  }
  return {largest.begin(), largest.end()};
}

class Crowd {
 public:
  Crowd(dtNavMesh& nav_mesh, uint64_t seed) : dice_(seed, 0) {
    Require(crowd_.init(kAgents, kRadiusM, &nav_mesh), "make the crowd");
    FindSpots(FindStreets(nav_mesh));
    const dtCrowdAgentParams params{.radius = kRadiusM,
                                    .height = kHeightM,
                                    .maxAcceleration = 25,
                                    .maxSpeed = 30,
                                    .collisionQueryRange = 30,
                                    .pathOptimizationRange = 30 * kRadiusM,
                                    .updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE |
                                                   DT_CROWD_ANTICIPATE_TURNS |
                                                   DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
    for (int i = 0; i < kAgents; ++i) {
      Require(crowd_.addAgent(spots_[dice_.Below(spots_.size())].point.data(), &params) == i,
              "add an agent");
      GiveGoal(i);
    }
  }

  void Measure(int seconds) {
    for (int tick = 0; tick < kWarmUpS * kHz; ++tick) Tick();
    arrived_ = 0;
    distance_m_ = 0;
    const std::clock_t start = std::clock();
    for (int tick = 0; tick < seconds * kHz; ++tick) Tick();
    const double cpu_s = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const double agent_s = kAgents * seconds;
    std::cout << absl::StrFormat(
        "{\"cpu_us_per_agent_tick\":%g,\"mean_speed_mps\":%g,\"arrived\":%d}\n",
        1e6 * cpu_s / (agent_s * kHz), distance_m_ / agent_s, arrived_);
  }

 private:
  struct Spot {
    dtPolyRef polygon = 0;
    Point point{};
  };

  // Beforehand, so that the search for them is not timed.
  void FindSpots(const std::set<dtPolyRef>& streets) {
    // Detour takes a plain function.
    static arena::Dice* dice = nullptr;
    dice = &dice_;
    const auto chance = [] { return static_cast<float>(dice->Between(0, 0.999999)); };
    for (int i = 0; i < 10'000; ++i) {
      Spot spot;
      crowd_.getNavMeshQuery()->findRandomPoint(crowd_.getFilter(0), chance, &spot.polygon,
                                                spot.point.data());
      if (streets.contains(spot.polygon)) spots_.push_back(spot);
    }
    Require(std::ssize(spots_) >= kAgents, "find the streets");
  }

  void GiveGoal(int agent) {
    for (int tries = 0; tries < 1000; ++tries) {
      const Spot& goal = spots_[dice_.Below(spots_.size())];
      if (dtVdist2D(goal.point.data(), crowd_.getAgent(agent)->npos) < kGoalApartM) continue;
      goals_[agent] = goal.point;
      return Require(crowd_.requestMoveTarget(agent, goal.polygon, goal.point.data()),
                     "give a goal");
    }
    Require(false, "find a goal 150 m away");
  }

  void Tick() {
    std::array<Point, kAgents> before{};
    for (int i = 0; i < kAgents; ++i) dtVcopy(before[i].data(), crowd_.getAgent(i)->npos);
    crowd_.update(1.0F / kHz, nullptr);
    for (int i = 0; i < kAgents; ++i) {
      const float* position = crowd_.getAgent(i)->npos;
      distance_m_ += dtVdist2D(position, before[i].data());
      if (dtVdist2D(position, goals_[i].data()) > kArrivedM) continue;
      ++arrived_;
      GiveGoal(i);
    }
  }

  arena::Dice dice_;
  dtCrowd crowd_;
  std::vector<Spot> spots_;
  std::array<Point, kAgents> goals_{};
  int arrived_ = 0;
  double distance_m_ = 0;
};

}  // namespace
}  // namespace sortie::peer

int main(int argc, char** argv) {
  int seconds = 0;
  uint64_t seed = 0;
  if (argc != 4 || !absl::SimpleAtoi(argv[2], &seconds) || seconds < 1 || seconds > 3600 ||
      !absl::SimpleAtoi(argv[3], &seed)) {
    std::cerr << "usage: detour_crowd LEVEL SECONDS SEED\n";
    return 2;
  }
  try {
    dtNavMesh nav_mesh;
    sortie::peer::BuildNavMesh(
        sortie::arena::LoadLevel(argv[1], sortie::arena::UpAxis::kByFormat, 1), nav_mesh);
    sortie::peer::Crowd(nav_mesh, seed).Measure(seconds);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "detour_crowd: " << error.what() << '\n';
    return 1;
  }
}
