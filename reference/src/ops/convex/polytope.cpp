#include "polytope.hpp"

#include <unordered_map>

namespace impulseref::reference::convex {

std::uint32_t Polytope::ask(const Point& direction) {
  points_.push_back(support_(direction));
  return static_cast<std::uint32_t>(points_.size() - 1);
}

// A point off the plane through the first that has this normal.
std::optional<std::uint32_t> Polytope::ask_off(const Point& direction) {
  flat_normal_ = direction;
  for (const int way : {1, -1}) {
    const std::uint32_t found = ask(way * direction);
    if (dot(points_[found] - points_[0], direction) != 0) return found;
  }
  return std::nullopt;
}

std::size_t Polytope::add_face(const Triangle& corners) {
  const Point& first = points_[corners[0]];
  Point normal = cross(points_[corners[1]] - first, points_[corners[2]] - first);
  Integer offset = dot(normal, first);
  faces_.push_back({corners, std::move(normal), std::move(offset)});
  return faces_.size() - 1;
}

Polytope::Polytope(Support support) : support_(std::move(support)) {
  ask({-1, 0, 0});
  const std::optional<std::uint32_t> second = ask_off({1, 0, 0});
  if (!second) return;
  const Point side = points_[*second] - points_[0];
  const std::optional<std::uint32_t> third = ask_off(square_to(side));
  if (!third) return;
  const Point normal = cross(side, points_[*third] - points_[0]);
  const std::optional<std::uint32_t> apex = ask_off(normal);
  if (!apex) return;
  // A triangle with two sides, of which the apex sees one.
  add_face({0, *second, *third});
  add_face({*third, *second, 0});
  faces_[0].across = {1, 1, 1};
  faces_[1].across = {0, 0, 0};
  expand(dot(normal, points_[*apex]) > faces_[0].offset ? 0 : 1);
}

Integer Polytope::probe(std::size_t face) {
  const Face& f = faces_[face];
  const std::uint32_t found = ask(f.normal);
  return dot(f.normal, points_[found]) - f.offset;
}

void Polytope::expand(std::size_t face) {
  const auto apex = static_cast<std::uint32_t>(points_.size() - 1);
  std::unordered_map<std::uint32_t, std::size_t> starting_at;
  const std::size_t first_new = faces_.size();
  faces_[face].live = false;
  for (std::vector<std::size_t> seen{face}; !seen.empty();) {
    const std::size_t from = seen.back();
    seen.pop_back();
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const std::size_t beyond = faces_[from].across[edge];
      if (!faces_[beyond].live) continue;
      if (dot(faces_[beyond].normal, points_[apex]) > faces_[beyond].offset) {
        faces_[beyond].live = false;
        seen.push_back(beyond);
        continue;
      }
      const std::uint32_t start = faces_[from].corners[edge], end = faces_[from].corners[(edge + 1) % 3];
      const std::size_t added = starting_at[start] = add_face({start, end, apex});
      faces_[added].across[0] = beyond;
      const Triangle& other = faces_[beyond].corners;
      faces_[beyond].across[std::find(other.begin(), other.end(), end) - other.begin()] = added;
    }
  }
  for (std::size_t added = first_new; added < faces_.size(); ++added) {
    const std::size_t next = starting_at.at(faces_[added].corners[1]);
    faces_[added].across[1] = next;
    faces_[next].across[2] = added;
  }
}

}  // namespace impulseref::reference::convex
