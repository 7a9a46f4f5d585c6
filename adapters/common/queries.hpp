// What the contact and cast operations share. Planar cases lie in z = 0.
#pragma once

#include "common/adapter.hpp"
#include "common/geometry.hpp"

namespace adapter {

inline Json no_hit() { return {{"hit", false}}; }

// A cast that starts in overlap has no normal and no point. `found` holds whichever the engine gives.
inline Json cast_hit(double fraction, const Json& found = Json::object()) {
  Json hit = fraction == 0 ? Json::object() : found;
  hit["hit"] = true;
  hit["fraction"] = fraction;
  return hit;
}

// Whether a cast is for the engine's ray query.
inline bool is_ray(const Json& in) {
  const Json& moving = in.at("b");
  return (moving.at("type") == "sphere" || moving.at("type") == "circle") && moving.at("radius") == 0;
}

struct Ray {
  Vec3 origin;
  Vec3 translation;

  Vec3 at(double fraction) const { return origin + fraction * translation; }
};

inline Ray read_ray(const Json& in) {
  if (!is_ray(in)) throw Skip("the engine casts only rays");
  const Ray ray{read_vector(in.at("b").at("center")), read_vector(in.at("translation"))};
  if (length(ray.translation) == 0) throw Skip("a ray needs a direction");
  return ray;
}

inline bool has_type(const Json& in, const char* type) {
  return in.at("a").at("type") == type || in.at("b").at("type") == type;
}

}  // namespace adapter
