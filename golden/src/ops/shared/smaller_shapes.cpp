#include "smaller_shapes.hpp"

#include <cstdint>
#include <utility>

#include "impulseref/rotation.hpp"

namespace impulseref::golden {
namespace {

using V2 = Vec2<double>;
using Flat = Shape2<double>;
using Solid = AnyShape3<double>;

std::vector<Flat> smaller(const Circle<double>&) { return {}; }
std::vector<Solid> smaller(const Sphere<double>&) { return {}; }

std::vector<Flat> smaller(const Capsule2<double>& c) {
  return {Circle<double>{c.p0, c.radius}, Circle<double>{c.p1, c.radius}};
}

std::vector<Solid> smaller(const Capsule3<double>& c) {
  return {Sphere<double>{c.p0, c.radius}, Sphere<double>{c.p1, c.radius}};
}

std::vector<Solid> smaller(const Cylinder<double>& c) { return {Sphere<double>{c.p0, c.radius}}; }

std::vector<Flat> smaller(const Polygon<double>& p) {
  std::vector<Flat> shapes{Circle<double>{p.vertices.front(), 1},
                           Polygon<double>{{{0, 0}, {1, 0}, {0, 1}}, p.radius}};
  for (std::vector<V2>& rest : sublists(p.vertices)) {
    if (rest.size() >= 3) shapes.emplace_back(Polygon<double>{std::move(rest), p.radius});
  }
  return shapes;
}

std::vector<Solid> smaller(const Box<double>& box) {
  return {Sphere<double>{box.center, 1}, Box<double>{box.center, box.half_extents, {}, box.radius}};
}

std::vector<Solid> smaller(const Cone<double>& c) { return {Sphere<double>{c.p0, c.radius}}; }
std::vector<Solid> smaller(const Plane<double>& /*plane*/) { return {}; }

std::vector<Solid> smaller(const Ellipsoid<double>& e) {
  return {Sphere<double>{e.center, 1}, Ellipsoid<double>{e.center, e.radii}};
}

// With its pose worked into its vertices, or without its rotation.
template <class Shape>
std::vector<Solid> without_pose(const Shape& shape) {
  if (!shape.is_posed()) return {};
  Shape unturned = shape;
  unturned.rotation.reset();
  Shape in_place = unturned;
  in_place.center.reset();
  in_place.vertices = placed_vertices(shape);
  return {in_place, unturned};
}

std::vector<Solid> smaller(const Hull<double>& hull) {
  std::vector<Solid> shapes = without_pose(hull);
  const Vec3<double> first = hull.center.value_or(hull.vertices.front());
  shapes.insert(shapes.begin(), {Sphere<double>{first, 1}, Box<double>{first, {1, 1, 1}, {}, hull.radius}});
  for (std::vector<Vec3<double>>& rest : sublists(hull.vertices))
    shapes.emplace_back(Hull<double>{std::move(rest), hull.center, hull.rotation, hull.radius});
  return shapes;
}

// Merges the ends of an edge. The two triangles on it go, and the mesh stays closed.
Mesh<double> collapsed(const Mesh<double>& mesh, std::uint32_t from, std::uint32_t to) {
  Mesh<double> rest{mesh.vertices, {}, mesh.center, mesh.rotation};
  rest.vertices.erase(rest.vertices.begin() + from);
  for (Triangle t : mesh.triangles) {
    for (std::uint32_t& corner : t) {
      if (corner == from) corner = to;
      if (corner > from) --corner;
    }
    if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) rest.triangles.push_back(t);
  }
  return rest;
}

std::vector<Solid> smaller(const Mesh<double>& mesh) {
  std::vector<Solid> shapes{Sphere<double>{mesh.vertices.front(), 1},
                            Mesh<double>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                         {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}}};
  for (Solid& plainer : without_pose(mesh)) shapes.push_back(std::move(plainer));
  if (mesh.vertices.size() <= 4) return shapes;
  for (const Triangle& t : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) shapes.emplace_back(collapsed(mesh, t[i], t[(i + 1) % 3]));
  }
  return shapes;
}

template <class Compound>
auto smaller_compounds(const Compound& compound) {
  auto shapes = compound.parts;
  for (auto& rest : sublists(compound.parts)) shapes.emplace_back(Compound{std::move(rest)});
  for (std::size_t i = 0; i < compound.parts.size(); ++i) {
    for (auto& part : smaller_shapes(compound.parts[i])) {
      Compound changed = compound;
      changed.parts[i] = std::move(part);
      shapes.emplace_back(std::move(changed));
    }
  }
  return shapes;
}

std::vector<Flat> smaller(const Compound2<double>& compound) { return smaller_compounds(compound); }
std::vector<Solid> smaller(const AnyCompound3<double>& compound) { return smaller_compounds(compound); }
std::vector<Solid> smaller(const Compound3<double>& compound) {
  return smaller(AnyCompound3<double>{{compound.parts.begin(), compound.parts.end()}});
}

template <template <class...> class Compound, class Shape>
std::size_t count_of(const Shape& shape) {
  std::size_t count = 0;
  for_each_part<Compound>(shape, [&](const Compound<double>&, const Path&) { ++count; });
  return count;
}

}  // namespace

std::vector<Flat> smaller_shapes(const Flat& shape) {
  return visit_shape([](const auto& held) { return smaller(held); }, shape);
}

std::vector<Solid> smaller_shapes(const Solid& shape) {
  return visit_shape([](const auto& held) { return smaller(held); }, shape);
}

std::size_t compounds_in(const Flat& shape) { return count_of<Compound2>(shape); }
std::size_t compounds_in(const Solid& shape) {
  return count_of<Compound3>(shape) + count_of<AnyCompound3>(shape);
}

}  // namespace impulseref::golden
