// A convex hull, as a polytope that has grown until no point lies beyond a face.
#include "impulseref/reference/ops/convex.hpp"
#include "polytope.hpp"
#include "solid.hpp"

namespace impulseref::reference {

std::vector<Triangle> hull_triangles(const std::vector<Vec3<Real>>& vertices) {
  using namespace convex;
  const Integer unit = unit_for(vertices);
  std::vector<Point> points;
  points.reserve(vertices.size());
  for (const Vec3<Real>& v : vertices) points.push_back(on_grid(v, unit));
  const Furthest furthest(points);
  std::vector<std::uint32_t> asked;
  Polytope hull([&](const Point& direction) {
    return points[asked.emplace_back(static_cast<std::uint32_t>(furthest.among(points, direction)))];
  });
  for (std::size_t face = 0; face < hull.faces().size(); ++face) {
    if (hull.faces()[face].live && hull.probe(face) > 0) hull.expand(face);
  }
  std::vector<Triangle> triangles;
  for (const Polytope::Face& f : hull.faces()) {
    if (f.live) triangles.push_back({asked[f.corners[0]], asked[f.corners[1]], asked[f.corners[2]]});
  }
  return triangles;
}

}  // namespace impulseref::reference
