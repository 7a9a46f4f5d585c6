// Box2D's ray and shape casts: cast2d.
#pragma once

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <vector>

#include "common/queries.hpp"
#include "shapes.hpp"

namespace adapter::box2d {

inline Json cast_ray(const Json& target, const Ray& ray) {
  const b2RayCastInput input{to_b2(ray.origin), to_b2(ray.at(1)), 1};
  b2RayCastOutput output{};
  if (!make_shape(target)->RayCast(&output, input, identity(), 0)) return no_hit();
  return cast_hit(output.fraction, {{"normal", to_json(output.normal)}});
}

// b2ShapeCast takes any rounded hull, capsules included.
inline Json cast2d(const Json& in) {
  if (is_ray(in)) return cast_ray(in.at("a"), read_ray(in));
  const std::vector<b2Vec2> core_a = core_of(in.at("a"));
  const std::vector<b2Vec2> core_b = core_of(in.at("b"));
  b2ShapeCastInput input;
  input.proxyA.Set(core_a.data(), static_cast<int32>(core_a.size()), in.at("a").value("radius", 0.0F));
  input.proxyB.Set(core_b.data(), static_cast<int32>(core_b.size()), in.at("b").value("radius", 0.0F));
  input.transformA = input.transformB = identity();
  input.translationB = read_b2(in.at("translation"));
  b2ShapeCastOutput output{};
  if (!b2ShapeCast(&output, &input)) return no_hit();
  return cast_hit(output.lambda, {{"normal", to_json(output.normal)}, {"point", to_json(output.point)}});
}

}  // namespace adapter::box2d
