// Box2D's shapes: mass2d and contact2d.
#pragma once

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <memory>
#include <vector>

#include "common/adapter.hpp"
#include "common/geometry.hpp"

namespace adapter::box2d {

inline b2Vec2 to_b2(const Vec3& v) { return {static_cast<float>(v[0]), static_cast<float>(v[1])}; }
inline b2Vec2 read_b2(const Json& v) { return to_b2(read_vector(v)); }
inline Json to_json(const b2Vec2& v) { return {v.x, v.y}; }

inline b2Transform identity() { return {b2Vec2(0, 0), b2Rot(0)}; }

// The points whose hull, grown by the radius, is the shape.
inline std::vector<b2Vec2> core_of(const Json& shape) {
  if (shape.at("type") == "circle") return {read_b2(shape.at("center"))};
  if (shape.at("type") == "capsule") return {read_b2(shape.at("p0")), read_b2(shape.at("p1"))};
  std::vector<b2Vec2> vertices;
  for (const Json& vertex : shape.at("vertices")) vertices.push_back(read_b2(vertex));
  return vertices;
}

// Box2D gives polygons a skin, which the case's shape does not have.
inline float polygon_skin() { return at_defaults() ? b2_polygonRadius : 0; }

inline std::unique_ptr<b2Shape> make_polygon(const std::vector<b2Vec2>& vertices) {
  if (vertices.size() > b2_maxPolygonVertices) throw Skip("a polygon has at most 8 vertices");
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const float side = b2Distance(vertices[i], vertices[(i + 1) % vertices.size()]);
    if (side > 0 && side < b2_linearSlop / 2) throw Skip("vertices closer than 0.0025 are welded");
  }
  auto polygon = std::make_unique<b2PolygonShape>();
  polygon->Set(vertices.data(), static_cast<int32>(vertices.size()));
  polygon->m_radius = polygon_skin();
  return polygon;
}

inline std::unique_ptr<b2Shape> make_shape(const Json& shape) {
  const float radius = shape.value("radius", 0.0F);
  if (shape.at("type") == "capsule") throw Skip("Box2D 2.4 has no capsule");
  if (shape.at("type") == "polygon") {
    if (radius > 0) throw Skip("Box2D 2.4 has no rounded polygon");
    return make_polygon(core_of(shape));
  }
  auto circle = std::make_unique<b2CircleShape>();
  circle->m_p = read_b2(shape.at("center"));
  circle->m_radius = radius;
  return circle;
}

// A body at the origin, with the shape in the case's own coordinates.
inline b2Body* add_solid(b2World& world, const Json& shape, float density) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  b2Body* body = world.CreateBody(&definition);
  for (const Json& part : parts_of(shape)) body->CreateFixture(make_shape(part).get(), density);
  return body;
}

inline Json mass2d(const Json& in) {
  b2World world({0, 0});
  b2Body* body = add_solid(world, in.at("shape"), in.at("density"));
  if (body->GetMass() == 0) throw Skip("a body without mass has no centre");
  // GetInertia() is about the body's origin. A unit angular impulse shows the value that the solver uses.
  body->ApplyAngularImpulse(1, true);
  return {{"mass", body->GetMass()},
          {"centroid", to_json(body->GetWorldCenter())},
          {"inertia", 1.0 / body->GetAngularVelocity()}};
}

// The deepest point of the manifold. Box2D collides a polygon with a circle in that order only.
inline Json overlap(const b2Shape& a, const b2Shape& b) {
  const bool swapped = a.GetType() < b.GetType();
  const b2Shape* first = swapped ? &b : &a;
  const b2Shape* second = swapped ? &a : &b;
  b2Manifold manifold;
  if (second->GetType() == b2Shape::e_polygon) {
    b2CollidePolygons(&manifold, static_cast<const b2PolygonShape*>(first), identity(),
                      static_cast<const b2PolygonShape*>(second), identity());
  } else if (first->GetType() == b2Shape::e_polygon) {
    b2CollidePolygonAndCircle(&manifold, static_cast<const b2PolygonShape*>(first), identity(),
                              static_cast<const b2CircleShape*>(second), identity());
  } else {
    b2CollideCircles(&manifold, static_cast<const b2CircleShape*>(first), identity(),
                     static_cast<const b2CircleShape*>(second), identity());
  }
  if (manifold.pointCount == 0) return nullptr;

  b2WorldManifold world;
  world.Initialize(&manifold, identity(), first->m_radius, identity(), second->m_radius);
  const int deepest = manifold.pointCount == 2 && world.separations[1] < world.separations[0] ? 1 : 0;
  const b2Vec2 normal = swapped ? -world.normal : world.normal;
  const b2Vec2 half_gap = 0.5F * world.separations[deepest] * normal;  // Box2D's point is midway
  return {{"distance", world.separations[deepest]},
          {"normal", to_json(normal)},
          {"point_a", to_json(world.points[deepest] - half_gap)},
          {"point_b", to_json(world.points[deepest] + half_gap)}};
}

// b2Distance takes any rounded hull, capsules included, but gives no normal and no depth.
inline Json gap(const Json& a, const Json& b) {
  const std::vector<b2Vec2> core_a = core_of(a);
  const std::vector<b2Vec2> core_b = core_of(b);
  b2DistanceInput input;
  input.proxyA.Set(core_a.data(), static_cast<int32>(core_a.size()), a.value("radius", 0.0F));
  input.proxyB.Set(core_b.data(), static_cast<int32>(core_b.size()), b.value("radius", 0.0F));
  input.transformA = input.transformB = identity();
  input.useRadii = true;
  b2SimplexCache cache{};
  b2DistanceOutput output;
  b2Distance(&output, &cache, &input);
  return {{"distance", output.distance},
          {"point_a", to_json(output.pointA)},
          {"point_b", to_json(output.pointB)}};
}

inline Json contact2d(const Json& in) {
  // The manifold comes first: for overlapping polygons b2Distance returns rounding noise, not always zero.
  const auto manifold_or_gap = [&] {
    const Json contact = overlap(*make_shape(in.at("a")), *make_shape(in.at("b")));
    return contact.is_null() ? gap(in.at("a"), in.at("b")) : contact;
  };
  try {
    return manifold_or_gap();
  } catch (const Skip& no_manifold) {
    Json apart = gap(in.at("a"), in.at("b"));
    const float noise = 8 * b2_epsilon * read_b2(apart["point_a"]).Length();
    if (apart["distance"] > noise) return apart;
    throw Skip(std::string("b2Distance gives no depth, and ") + no_manifold.what());
  }
}

}  // namespace adapter::box2d
