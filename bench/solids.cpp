// lib's contact of two boxes and of two hulls, beside Bullet's and FCL's. Each starts from the same poses, as
// quaternions, and the shapes overlap by up to a tenth of their size.
#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <benchmark/benchmark.h>
#include <btBulletCollisionCommon.h>
#include <fcl/narrowphase/collision.h>

#include <memory>
#include <random>
#include <vector>

#include "impulseref/contact3d.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "impulseref/reference/reference.hpp"

namespace {

using namespace impulseref;
using Case = Contact3d<double>;

constexpr std::size_t case_count = 64, hull_points = 20;

class Drawing {
 public:
  template <class Shape>
  std::vector<Case> cases() {
    std::vector<Case> all;
    while (all.size() < case_count) {
      Shape a, b;
      draw(a);
      draw(b);
      b.center = vector(-2, 2);
      const double distance = solve(Case{a, b}).distance;
      if (distance < 0 && distance > -0.15) all.push_back({a, b});
    }
    return all;
  }

 private:
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
  Vec3<double> vector(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  Quat<double> rotation() {
    const Vec3<double> v = vector(-0.55, 0.55);
    return {v.x, v.y, v.z, std::sqrt(1 - dot(v, v))};
  }
  void draw(Box<double>& box) { box = {{}, vector(0.4, 1), rotation()}; }
  void draw(Hull<double>& hull) {
    hull = {{}, Vec3<double>{}, rotation()};
    while (hull.vertices.size() < hull_points) hull.vertices.push_back(unit(vector(-1, 1)));
  }

  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): the same cases every time
};

template <class Shape>
const std::vector<Case>& cases_of() {
  static const std::vector<Case> all = Drawing().cases<Shape>();
  return all;
}

Vec3<double> center_of(const Box<double>& box) { return box.center; }
Vec3<double> center_of(const Hull<double>& hull) { return hull.center.value_or(Vec3<double>{}); }

// `distance` gives an engine's distance for a case, by its index. Most must be about right, or it is not
// timed.
template <class Shape, class Distance>
void measure(benchmark::State& state, const Distance& distance) {
  const std::vector<Case>& cases = cases_of<Shape>();
  std::size_t right = 0;
  for (std::size_t i = 0; i < case_count; ++i)
    right += std::abs(distance(i) - solve(cases[i]).distance) < 0.01 ? 1 : 0;
  if (10 * right < 9 * case_count) return state.SkipWithError("the distances are wrong");
  for (std::size_t i = 0; state.KeepRunning(); ++i) benchmark::DoNotOptimize(distance(i % case_count));
}

template <class Shape>
void by_lib(benchmark::State& state) {
  const std::vector<Case>& cases = cases_of<Shape>();
  measure<Shape>(state, [&](std::size_t i) {
    const Contact3<double> contact = solve(cases[i]);
    benchmark::DoNotOptimize(contact);
    return contact.distance;
  });
}

template <class Shape>
std::vector<Shape> shapes_of() {
  std::vector<Shape> shapes;
  for (const Case& c : cases_of<Shape>())
    shapes.insert(shapes.end(), {*shape_if<Shape>(c.a), *shape_if<Shape>(c.b)});
  return shapes;
}

btVector3 for_bullet(const Vec3<double>& v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }

std::unique_ptr<btBoxShape> for_bullet(const Box<double>& box) {
  return std::make_unique<btBoxShape>(for_bullet(box.half_extents));
}
std::unique_ptr<btConvexHullShape> for_bullet(const Hull<double>& hull) {
  auto shape = std::make_unique<btConvexHullShape>();
  shape->setMargin(0);
  for (const Vec3<double>& v : hull.vertices) shape->addPoint(for_bullet(v));
  return shape;
}

template <class Shape>
void by_bullet(benchmark::State& state) {
  const std::vector<Shape> shapes = shapes_of<Shape>();
  std::vector<decltype(for_bullet(shapes[0]))> own;
  own.reserve(shapes.size());
  for (const Shape& shape : shapes) own.push_back(for_bullet(shape));
  const auto pose = [&](std::size_t i) {
    const Quat<double> q = shapes[i].rotation.value_or(Quat<double>{});
    return btTransform({btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)},
                       for_bullet(center_of(shapes[i])));
  };
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver epa;
  measure<Shape>(state, [&](std::size_t i) {
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = pose(2 * i);
    input.m_transformB = pose(2 * i + 1);
    btPointCollector deepest;
    if constexpr (std::is_same_v<Shape, Box<double>>) {
      btBoxBoxDetector(own[2 * i].get(), own[2 * i + 1].get()).getClosestPoints(input, deepest, nullptr);
    } else {
      btGjkPairDetector(own[2 * i].get(), own[2 * i + 1].get(), &simplex, &epa)
          .getClosestPoints(input, deepest, nullptr);
    }
    return deepest.m_distance;
  });
}

std::shared_ptr<fcl::CollisionGeometryd> for_fcl(const Box<double>& box) {
  return std::make_shared<fcl::Boxd>(2 * box.half_extents.x, 2 * box.half_extents.y, 2 * box.half_extents.z);
}
std::shared_ptr<fcl::CollisionGeometryd> for_fcl(const Hull<double>& hull) {
  auto vertices = std::make_shared<std::vector<fcl::Vector3d>>();
  auto faces = std::make_shared<std::vector<int>>();
  for (const Vec3<double>& v : hull.vertices) vertices->emplace_back(v.x, v.y, v.z);
  for (const Triangle& t : reference::hull_triangles(convert<reference::Real>(hull).vertices))
    faces->insert(faces->end(), {3, static_cast<int>(t[0]), static_cast<int>(t[1]), static_cast<int>(t[2])});
  return std::make_shared<fcl::Convexd>(vertices, static_cast<int>(faces->size() / 4), faces);
}

template <class Shape>
void by_fcl(benchmark::State& state) {
  const std::vector<Shape> shapes = shapes_of<Shape>();
  std::vector<std::shared_ptr<fcl::CollisionGeometryd>> own;
  own.reserve(shapes.size());
  for (const Shape& shape : shapes) own.push_back(for_fcl(shape));
  const auto pose = [&](std::size_t i) {
    const Quat<double> q = shapes[i].rotation.value_or(Quat<double>{});
    const Vec3<double> at = center_of(shapes[i]);
    return fcl::Transform3d(fcl::Translation3d(at.x, at.y, at.z) * fcl::Quaterniond(q.w, q.x, q.y, q.z));
  };
  // Its own solver finds the depth; libccd's, as FCL calls it, only some way out.
  fcl::CollisionRequestd request(1, true);
  request.gjk_solver_type = fcl::GST_INDEP;
  fcl::CollisionResultd result;
  measure<Shape>(state, [&](std::size_t i) {
    result.clear();
    fcl::collide(own[2 * i].get(), pose(2 * i), own[2 * i + 1].get(), pose(2 * i + 1), request, result);
    return result.isCollision() ? -std::abs(result.getContact(0).penetration_depth) : 1.0;
  });
}

}  // namespace

// NOLINTBEGIN(bugprone-throwing-static-initialization)
BENCHMARK(by_lib<Box<double>>)->Name("contact of two boxes/lib");
BENCHMARK(by_bullet<Box<double>>)->Name("contact of two boxes/Bullet");
BENCHMARK(by_fcl<Box<double>>)->Name("contact of two boxes/FCL");
BENCHMARK(by_lib<Hull<double>>)->Name("contact of two hulls/lib");
BENCHMARK(by_bullet<Hull<double>>)->Name("contact of two hulls/Bullet");
BENCHMARK(by_fcl<Hull<double>>)->Name("contact of two hulls/FCL");
// NOLINTEND(bugprone-throwing-static-initialization)

BENCHMARK_MAIN();
