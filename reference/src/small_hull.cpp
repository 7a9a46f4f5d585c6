#include "small_hull.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "cheapest.hpp"
#include "rough.hpp"

namespace impulseref::reference {
namespace {

// Takes in one point after another, and tries each against every face.
class GrowingHull {
  using Point = Vec3<double>;

 public:
  static constexpr std::size_t most_points = 64;

  // `width` bounds every difference of two coordinates. A height is six products of three such, each through
  // eight roundings.
  GrowingHull(const std::vector<Point>& points, double width)
      : points_(points), doubt_(0x1p-46 * width * width * width) {
    faces_.reserve(2 * points.size());
  }

  // With a wide tetrahedron, if there is one.
  bool start() {
    const auto furthest = [&](const auto& reach) {
      return static_cast<std::uint32_t>(std::ranges::max_element(points_, {}, reach) - points_.begin());
    };
    const Point& origin = points_[0];
    std::uint32_t b = furthest([&](const Point& p) { return rough_size(p - origin); });
    std::uint32_t c =
        furthest([&](const Point& p) { return rough_size(cross(points_[b] - origin, p - origin)); });
    const Face base = face_of({0, b, c});
    const std::uint32_t apex = furthest([&](const Point& p) { return std::abs(height(base, p)); });
    if (!(std::abs(height(base, points_[apex])) > doubt_)) return false;
    if (height(base, points_[apex]) > 0) std::swap(b, c);
    for (const Triangle& t : {Triangle{0, b, c}, {b, 0, apex}, {c, b, apex}, {0, c, apex}})
      faces_.push_back(face_of(t));
    first_ = {b, c, apex};
    return true;
  }

  SmallHull finish() && {
    for (std::uint32_t i = 1; i < points_.size(); ++i) {
      if (std::ranges::find(first_, i) == first_.end()) take_in(i);
    }
    hull_.triangles.reserve(faces_.size());
    for (const Face& face : faces_) hull_.triangles.push_back(face.corners);
    return std::move(hull_);
  }

 private:
  struct Face {
    Triangle corners;
    Point normal;
  };

  Face face_of(const Triangle& t) const {
    return {t, cross(points_[t[1]] - points_[t[0]], points_[t[2]] - points_[t[0]])};
  }

  double height(const Face& face, const Point& p) const {
    return dot(face.normal, p - points_[face.corners[0]]);
  }

  bool is_beyond(const Face& face, const Point& p) {
    if (const double rise = height(face, p); std::abs(rise) > doubt_) return rise > 0;
    const int side = cheapest([&]<class R>(const R&) {
      const auto from_p = [&](std::size_t i) { return convert<R>(points_[face.corners[i]]) - convert<R>(p); };
      return -sign(dot(from_p(0), cross(from_p(1), from_p(2))));
    });
    hull_.is_unique = hull_.is_unique && side != 0;
    return side > 0;
  }

  // The faces that the point sees go, and each edge around them gets a new one.
  void take_in(std::uint32_t apex) {
    std::uint64_t starts = 0;
    std::erase_if(faces_, [&](const Face& face) {
      if (!is_beyond(face, points_[apex])) return false;
      for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t from = face.corners[i], to = face.corners[(i + 1) % 3];
        const std::uint64_t is_inner = rim_[to] >> from & 1U;
        rim_[to] ^= is_inner << from;
        rim_[from] |= (1 - is_inner) << to;
        starts |= std::uint64_t{1} << from;
      }
      return true;
    });
    for (; starts != 0; starts &= starts - 1) {
      const auto from = static_cast<std::uint32_t>(std::countr_zero(starts));
      if (const std::uint64_t ends = std::exchange(rim_[from], 0); ends != 0)
        faces_.push_back(face_of({from, static_cast<std::uint32_t>(std::countr_zero(ends)), apex}));
    }
  }

  const std::vector<Point>& points_;
  double doubt_;
  Triangle first_{};
  std::vector<Face> faces_;
  std::array<std::uint64_t, most_points>
      rim_{};  // for each point, a bit for the end of an edge that leaves it
  SmallHull hull_;
};

}  // namespace

std::optional<SmallHull> small_hull(const std::vector<Vec3<double>>& points) {
  double reach = 0;
  for (const Vec3<double>& p : points) reach = std::max(reach, rough_size(p - points[0]));
  if (points.size() > GrowingHull::most_points || !(reach > 0x1p-100 && reach < 0x1p100)) return std::nullopt;
  GrowingHull hull(points, 2 * reach);
  return hull.start() ? std::optional(std::move(hull).finish()) : std::nullopt;
}

}  // namespace impulseref::reference
