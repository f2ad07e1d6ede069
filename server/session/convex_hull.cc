#include "server/session/convex_hull.h"

#include <cstdio>
#include <string>

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace sortie::server {

bool WrapVertices(pilot::MeshData& mesh) {
  std::vector<coordT> points;
  for (const pilot::Vec3& vertex : mesh.vertices)
    points.insert(points.end(), vertex.begin(), vertex.end());
  const std::unique_ptr<FILE, int (*)(FILE*)> chatter(std::fopen("/dev/null", "w"), std::fclose);
  const auto state = std::make_unique<qhT>();
  qhT* qh = state.get();
  qh_zero(qh, chatter.get());
  // QJ shakes the points by a hair, in the same way each time, so that every face is a triangle.
  std::string options = "qhull QJ Pp";
  if (qh_new_qhull(qh, 3, static_cast<int>(mesh.vertices.size()), points.data(), False,
                   options.data(), nullptr, chatter.get()) == 0) {
    for (facetT* face = qh->facet_list; face != nullptr && face->next != nullptr;
         face = face->next) {
      auto& triangle = mesh.triangles.emplace_back();
      for (size_t corner = 0; corner < 3; ++corner) {
        triangle[corner] = qh_pointid(qh, SETelemt_(face->vertices, corner, vertexT)->point);
      }
    }
  }
  int blocks = 0;
  int bytes = 0;
  qh_freeqhull(qh, False);
  qh_memfreeshort(qh, &blocks, &bytes);
  return !mesh.triangles.empty();
}

}  // namespace sortie::server
