#include "shell.hpp"

#include <algorithm>
#include <limits>

#include "nearest.hpp"

namespace impulseref::reference::doubles {
namespace {

constexpr double gone = std::numeric_limits<double>::infinity();

}  // namespace

Shell::Shell(const std::array<Point, 3>& triangle) {
  points_.reserve(32);
  faces_.reserve(64);
  points_.assign(triangle.begin(), triangle.end());
  add_face({0, 1, 2});
  add_face({2, 1, 0});
  faces_[0].across = {1, 1, 1};
  faces_[1].across = {0, 0, 0};
}

// A face without area gets a height of minus infinity, so that it bounds nothing.
std::uint32_t Shell::add_face(const Triangle& corners) {
  const Point &p = points_[corners[0]], &q = points_[corners[1]], &r = points_[corners[2]];
  const Point square = normal_of(p, q, r);
  const double span = length(square);
  const Point n = span > 0x1p-400 ? (1 / span) * square : Point{};
  faces_.push_back({corners, {}, n, n == Point{} ? -gone : std::min({dot(n, p), dot(n, q), dot(n, r)})});
  return static_cast<std::uint32_t>(faces_.size() - 1);
}

std::size_t Shell::lowest() const {
  return std::ranges::min_element(faces_, {}, &Face::height) - faces_.begin();
}

bool Shell::expand(std::size_t face, const Point& apex, double noise) {
  const auto top = static_cast<std::uint32_t>(points_.size());
  points_.push_back(apex);
  const auto first_new = static_cast<std::uint32_t>(faces_.size());
  seen_.assign(1, static_cast<std::uint32_t>(face));
  faces_[face].height = gone;
  for (std::size_t next = 0; next < seen_.size(); ++next) {
    for (const std::uint32_t beyond : faces_[seen_[next]].across) {
      Face& other = faces_[beyond];
      if (other.height == gone || dot(other.normal, apex - points_[other.corners[0]]) <= -noise) continue;
      other.height = gone;
      seen_.push_back(beyond);
    }
  }
  starting_at_.resize(top);
  for (const std::uint32_t from : seen_) {
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const std::uint32_t beyond = faces_[from].across[edge];
      if (faces_[beyond].height == gone) continue;
      const std::uint32_t start = faces_[from].corners[edge], end = faces_[from].corners[(edge + 1) % 3];
      if (starting_at_[start] >= first_new) return false;
      const std::uint32_t added = starting_at_[start] = add_face({start, end, top});
      faces_[added].across[0] = beyond;
      const Triangle& other = faces_[beyond].corners;
      faces_[beyond].across[std::ranges::find(other, end) - other.begin()] = added;
    }
  }
  for (std::uint32_t added = first_new; added < faces_.size(); ++added) {
    const std::uint32_t next = starting_at_[faces_[added].corners[1]];
    faces_[added].across[1] = next;
    faces_[next].across[2] = added;
  }
  return faces_.size() > first_new;
}

// Counts the crossings of a ray that no usual symmetry lies along. Each corner is moved to where it is seen
// from there, the same for every face, so the surface stays closed.
bool Shell::winds_around_origin() const {
  constexpr Point ray{0.3819660112501051, 0.2360679774997897 * 1.2345, 1};
  const auto seen = [&](std::uint32_t i) {
    return Vec2<double>{points_[i].x - ray.x * points_[i].z, points_[i].y - ray.y * points_[i].z};
  };
  int winding = 0;
  for (const Face& face : faces_) {
    if (face.height == gone) continue;
    const std::array corners{seen(face.corners[0]), seen(face.corners[1]), seen(face.corners[2])};
    int left = 0, right = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2<double>&p = corners[i], &q = corners[(i + 1) % 3];
      // Rounding keeps the order of two products, or makes them equal.
      left += p.x * q.y > p.y * q.x ? 1 : 0;
      right += p.x * q.y < p.y * q.x ? 1 : 0;
    }
    if (left > 0 && right > 0) continue;
    if (left + right < 3) return false;
    if (dot(face.normal, ray) > 0) winding += left == 3 ? 1 : -1;
  }
  return winding != 0;
}

}  // namespace impulseref::reference::doubles
