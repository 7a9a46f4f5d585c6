// A cast in the plane is one in space, against a prism.
#pragma once

#include "impulseref/ops/cast2d.hpp"
#include "impulseref/ops/kernels/cast3d.hpp"

namespace impulseref {

// Neither shape may be a compound.
template <Scalar T>
Cast3d<T> in_space(const Cast2d<T>& in) {
  const Polygon<T> a = as_polygon(in.a), b = as_polygon(in.b);
  const T height = length(b.vertices.at(0) - a.vertices.at(0));
  Hull<T> prism{.vertices = {}, .radius = a.radius}, sheet{.vertices = {}, .radius = b.radius};
  for (const Vec2<T>& v : a.vertices)
    prism.vertices.insert(prism.vertices.end(), {{v.x, v.y, height}, {v.x, v.y, -height}});
  for (const Vec2<T>& v : b.vertices) sheet.vertices.push_back(in_space(v));
  return {prism, sheet, in_space(in.translation)};
}

template <Scalar T>
Hit2<T> solve(const Cast2d<T>& in) {
  const Hit3<T> found = solve(in_space(in));
  if (!found.normal || !found.point) return {found.hit, found.fraction};
  return {true, found.fraction, Vec2<T>{found.normal->x, found.normal->y},
          Vec2<T>{found.point->x, found.point->y}};
}

}  // namespace impulseref
