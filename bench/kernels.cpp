// The library in double, against the same sums written out by hand and against real engines.
//
// Every kernel is called out of line on the same inputs, as the engines' have to be. Names read job/kernel.
#include <benchmark/benchmark.h>

#include <numbers>
#include <vector>

#include "impulseref/impulse2d.hpp"
#include "impulseref/mass2d.hpp"
#include "impulseref/operations.hpp"
#include "random_impact.hpp"

#ifdef WITH_BOX2D
#include <box2d/box2d.h>
#endif
#ifdef WITH_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

namespace impulseref::bench {
namespace {

using Mass = MassProperties2<double>;

constexpr std::size_t batch = 256;
constexpr double pi = std::numbers::pi;
const double density = 1.5;

// Flattened, so that each costs one call, as its rivals do.
[[gnu::noinline, gnu::flatten]] Impact2<double> impulse_by_lib(const Impulse2d<double>& in) {
  return frictionless_impact(in);
}

template <class Shape>
[[gnu::noinline, gnu::flatten]] Mass mass_by_lib(const Shape& shape) {
  return mass_properties(shape, density);
}

[[gnu::noinline]] Impact2<double> impulse_by_hand(const Impulse2d<double>& in) {
  const Body2<double>&a = in.a, &b = in.b;
  const double nx = in.normal.x, ny = in.normal.y;
  const double ma = a.mass != 0 ? 1 / a.mass : 0, ia = a.inertia != 0 ? 1 / a.inertia : 0;
  const double mb = b.mass != 0 ? 1 / b.mass : 0, ib = b.inertia != 0 ? 1 / b.inertia : 0;
  const double ra = (in.point.x - a.position.x) * ny - (in.point.y - a.position.y) * nx;
  const double rb = (in.point.x - b.position.x) * ny - (in.point.y - b.position.y) * nx;
  const double closing = (b.velocity.x - a.velocity.x) * nx + (b.velocity.y - a.velocity.y) * ny +
                         b.angular_velocity * rb - a.angular_velocity * ra;
  const double k = (ma + mb) * (nx * nx + ny * ny) + ia * ra * ra + ib * rb * rb;
  const double j = closing < 0 && k > 0 ? -(1 + in.restitution) * closing / k : 0;
  const double jx = j * nx, jy = j * ny;
  return {{{a.velocity.x - ma * jx, a.velocity.y - ma * jy}, a.angular_velocity - ia * j * ra},
          {{b.velocity.x + mb * jx, b.velocity.y + mb * jy}, b.angular_velocity + ib * j * rb},
          {jx, jy}};
}

[[gnu::noinline]] Mass capsule_by_hand(const Capsule2<double>& c) {
  const double dx = c.p1.x - c.p0.x, dy = c.p1.y - c.p0.y, r = c.radius;
  const double length = std::sqrt(dx * dx + dy * dy);
  const double disc = density * pi * r * r, box = density * 2 * r * length;
  return {disc + box,
          {0.5 * (c.p0.x + c.p1.x), 0.5 * (c.p0.y + c.p1.y)},
          disc * (0.5 * r * r + 0.25 * length * length) + box * (r * r + length * length / 12)};
}

[[gnu::noinline]] Mass polygon_by_hand(const Polygon<double>& polygon) {
  const std::vector<Vec2<double>>& v = polygon.vertices;
  double area = 0, x = 0, y = 0, polar = 0;
  for (std::size_t i = 1; i + 1 < v.size(); ++i) {
    const double px = v[i].x - v[0].x, py = v[i].y - v[0].y, qx = v[i + 1].x - v[0].x,
                 qy = v[i + 1].y - v[0].y;
    const double twice = px * qy - py * qx;
    area += twice;
    x += twice * (px + qx);
    y += twice * (py + qy);
    polar += twice * (px * px + px * qx + qx * qx + py * py + py * qy + qy * qy);
  }
  x /= 3 * area;
  y /= 3 * area;
  const double mass = density * area / 2;
  return {mass, {v[0].x + x, v[0].y + y}, density * polar / 12 - mass * (x * x + y * y)};
}

#ifdef WITH_BOX2D
// Box2D gives the inertia about the origin; the shift to the centroid is not charged to it.
template <class Shape>
b2MassData mass_by_box2d(const Shape& shape) {
  b2MassData data{};
  shape.ComputeMass(&data, static_cast<float>(density));
  return data;
}

b2CircleShape for_box2d(const Circle<double>& circle) {
  b2CircleShape shape;
  shape.m_p.Set(static_cast<float>(circle.center.x), static_cast<float>(circle.center.y));
  shape.m_radius = static_cast<float>(circle.radius);
  return shape;
}

b2PolygonShape for_box2d(const Polygon<double>& polygon) {
  std::vector<b2Vec2> points;
  points.reserve(polygon.vertices.size());
  for (const Vec2<double>& v : polygon.vertices)
    points.emplace_back(static_cast<float>(v.x), static_cast<float>(v.y));
  b2PolygonShape shape;
  shape.Set(points.data(), static_cast<int>(points.size()));
  return shape;
}
#endif

#ifdef WITH_CHIPMUNK
cpVect for_chipmunk(const Vec2<double>& v) { return {v.x, v.y}; }

Mass circle_by_chipmunk(const Circle<double>& c) {
  const double mass = density * cpAreaForCircle(0, c.radius);
  return {mass, c.center, cpMomentForCircle(mass, 0, c.radius, cpvzero)};
}

Mass capsule_by_chipmunk(const Capsule2<double>& c) {
  const Vec2<double> middle = (c.p0 + c.p1) / 2;
  const cpVect a = for_chipmunk(c.p0 - middle), b = for_chipmunk(c.p1 - middle);
  const double mass = density * cpAreaForSegment(a, b, c.radius);
  return {mass, middle, cpMomentForSegment(mass, a, b, c.radius)};
}

Mass polygon_by_chipmunk(const std::vector<cpVect>& v) {
  const int count = static_cast<int>(v.size());
  const double mass = density * cpAreaForPoly(count, v.data(), 0);
  const cpVect centroid = cpCentroidForPoly(count, v.data());
  return {mass, {centroid.x, centroid.y}, cpMomentForPoly(mass, count, v.data(), cpvneg(centroid), 0)};
}
#endif

template <class Make>
auto batch_of(Make make) {
  std::vector<decltype(make(0))> inputs;
  inputs.reserve(batch);
  for (std::size_t i = 0; i < batch; ++i) inputs.push_back(make(i));
  return inputs;
}

template <auto kernel, class In>
void add(const char* name, const std::vector<In>& inputs) {
  benchmark::RegisterBenchmark(name, [inputs](benchmark::State& state) {
    while (state.KeepRunningBatch(batch)) {
      for (const In& in : inputs) {
        auto result = kernel(in);
        benchmark::DoNotOptimize(result);
      }
    }
  });
}

// A race is only fair if both run the same course.
template <auto lib, auto hand, class In>
void add_pair(const std::string& job, const std::vector<In>& inputs) {
  for (const In& in : inputs) {
    const std::vector<double> ours = flatten(lib(in)), theirs = flatten(hand(in));
    for (std::size_t i = 0; i < ours.size(); ++i) {
      if (!(std::abs(ours[i] - theirs[i]) < 1e-9))
        throw std::logic_error("the kernels for " + job + " disagree");
    }
  }
  add<lib>((job + "/lib").c_str(), inputs);
  add<hand>((job + "/hand-written").c_str(), inputs);
}

Polygon<double> hexagon(RandomImpacts& random) {
  const Vec2<double> center = random.vector(3);
  Polygon<double> polygon;
  for (int i = 0; i < 6; ++i) {
    const double angle = (i + random.between(0, 0.5)) * pi / 3;
    polygon.vertices.push_back(center + Vec2<double>{2 * std::cos(angle), std::sin(angle)});
  }
  return polygon;
}

void add_all() {
  RandomImpacts random;
  const auto circles = batch_of([&](std::size_t) {
    return Circle<double>{random.vector(3), random.between(0.1, 1)};
  });
  const auto capsules = batch_of([&](std::size_t) {
    return Capsule2<double>{random.vector(3), random.vector(3), random.between(0.1, 1)};
  });
  const auto polygons = batch_of([&](std::size_t) { return hexagon(random); });
  add_pair<impulse_by_lib, impulse_by_hand>("impulse", batch_of([&](std::size_t) { return random.next(); }));
  add_pair<mass_by_lib<Capsule2<double>>, capsule_by_hand>("capsule", capsules);
  add_pair<mass_by_lib<Polygon<double>>, polygon_by_hand>("hexagon", polygons);
  add<mass_by_lib<Circle<double>>>("circle/lib", circles);
#ifdef WITH_BOX2D
  add<mass_by_box2d<b2CircleShape>>("circle/Box2D",
                                    batch_of([&](std::size_t i) { return for_box2d(circles[i]); }));
  add<mass_by_box2d<b2PolygonShape>>("hexagon/Box2D",
                                     batch_of([&](std::size_t i) { return for_box2d(polygons[i]); }));
#endif
#ifdef WITH_CHIPMUNK
  add<circle_by_chipmunk>("circle/Chipmunk", circles);
  add<capsule_by_chipmunk>("capsule/Chipmunk", capsules);
  add<polygon_by_chipmunk>("hexagon/Chipmunk", batch_of([&](std::size_t i) {
                             std::vector<cpVect> vertices;
                             for (const Vec2<double>& v : polygons[i].vertices)
                               vertices.push_back(for_chipmunk(v));
                             return vertices;
                           }));
#endif
}

}  // namespace
}  // namespace impulseref::bench

int main(int argc, char** argv) {
  impulseref::bench::add_all();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
