// Chipmunk's shapes: mass2d, contact2d and cast2d.
#pragma once

#include <chipmunk/chipmunk.h>

#include <vector>

#include "common/adapter.hpp"
#include "common/geometry.hpp"
#include "common/queries.hpp"

namespace adapter::chipmunk {

inline cpVect to_cp(const Vec3& v) { return cpv(v[0], v[1]); }
inline cpVect read_cp(const Json& v) { return to_cp(read_vector(v)); }
inline Json to_json(cpVect v) { return {v.x, v.y}; }

// A space that owns what is added to it, and in which nothing moves or is pushed apart.
class Space {
 public:
  Space() : space_(cpSpaceNew()) { cpSpaceSetCollisionSlop(space_, INFINITY); }
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  ~Space() {
    cpSpaceFree(space_);
    for (cpShape* shape : shapes_) cpShapeFree(shape);
    for (cpBody* body : bodies_) cpBodyFree(body);
  }

  cpSpace* get() const { return space_; }

  cpBody* add(cpBody* body) {
    cpBodySetPositionUpdateFunc(body, [](cpBody*, cpFloat) {});
    return bodies_.emplace_back(cpSpaceAddBody(space_, body));
  }

  cpShape* add(cpShape* shape) { return shapes_.emplace_back(cpSpaceAddShape(space_, shape)); }

 private:
  cpSpace* space_;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

inline cpShape* make_shape(cpBody* body, const Json& shape) {
  const double radius = shape.value("radius", 0.0);
  if (shape.at("type") == "circle") return cpCircleShapeNew(body, radius, read_cp(shape.at("center")));
  if (shape.at("type") == "capsule") {
    return cpSegmentShapeNew(body, read_cp(shape.at("p0")), read_cp(shape.at("p1")), radius);
  }
  std::vector<cpVect> vertices;
  for (const Json& vertex : shape.at("vertices")) vertices.push_back(read_cp(vertex));
  // This constructor takes the hull, which puts the vertices counter-clockwise.
  return cpPolyShapeNew(body, static_cast<int>(vertices.size()), vertices.data(), cpTransformIdentity,
                        radius);
}

// A body at the origin, with the shape in the case's own coordinates.
inline cpBody* add_solid(Space& space, const Json& shape, double density) {
  cpBody* body = space.add(cpBodyNew(0, 0));
  for (const Json& part : parts_of(shape)) cpShapeSetDensity(space.add(make_shape(body, part)), density);
  if (cpBodyGetMass(body) == 0) throw Skip("a body without mass has no centre");
  return body;
}

inline Json mass2d(const Json& in) {
  Space space;
  const cpBody* body = add_solid(space, in.at("shape"), in.at("density"));
  return {{"mass", cpBodyGetMass(body)},
          {"centroid", to_json(cpBodyGetCenterOfGravity(body))},
          {"inertia", cpBodyGetMoment(body)}};
}

// The deepest point of the contact set.
inline Json contact2d(const Json& in) {
  Space space;
  const cpShape* a = space.add(make_shape(space.add(cpBodyNewKinematic()), in.at("a")));
  const cpShape* b = space.add(make_shape(space.add(cpBodyNewKinematic()), in.at("b")));
  const cpContactPointSet set = cpShapesCollide(a, b);
  if (set.count == 0) return no_hit();
  const auto gap = [&](int i) {
    return cpvdot(cpvsub(set.points[i].pointB, set.points[i].pointA), set.normal);
  };
  const auto& deepest = set.points[set.count == 2 && gap(1) < gap(0) ? 1 : 0];
  return {{"distance", deepest.distance},
          {"normal", to_json(set.normal)},
          {"point_a", to_json(deepest.pointA)},
          {"point_b", to_json(deepest.pointB)}};
}

// A segment query with a radius is the cast of a circle.
inline Json cast2d(const Json& in) {
  const Json& moving = in.at("b");
  if (moving.at("type") != "circle") throw Skip("the engine casts only rays and circles");
  Space space;
  const cpShape* target = space.add(make_shape(space.add(cpBodyNewKinematic()), in.at("a")));
  const cpVect start = read_cp(moving.at("center"));
  const cpVect end = cpvadd(start, read_cp(in.at("translation")));
  cpSegmentQueryInfo found{};
  if (cpShapeSegmentQuery(target, start, end, moving.at("radius"), &found) == cpFalse) return no_hit();
  return cast_hit(found.alpha, {{"normal", to_json(found.normal)}, {"point", to_json(found.point)}});
}

}  // namespace adapter::chipmunk
