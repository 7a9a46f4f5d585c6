// A mesh must be closed, but for rounding, and wound one way.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numbers>
#include <set>
#include <tuple>

#include "cheapest.hpp"
#include "partition.hpp"
#include "predicates.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {
namespace {

using std::to_string;

// For each vertex, the first one at the same place. Exported meshes often repeat a vertex for each face.
std::vector<std::uint32_t> welded(const std::vector<Vec3<double>>& vertices) {
  std::map<std::array<double, 3>, std::uint32_t> first;
  std::vector<std::uint32_t> index;
  index.reserve(vertices.size());
  for (const Vec3<double>& v : vertices) {
    index.push_back(
        first.try_emplace({v.x, v.y, v.z}, static_cast<std::uint32_t>(index.size())).first->second);
  }
  return index;
}

// An edge along which more triangles run one way than the other.
struct LooseEdge {
  std::uint32_t from, to;  // from < to
  int triangles;
};

std::vector<LooseEdge> loose_edges(const std::vector<Triangle>& triangles) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, int>> uses;
  uses.reserve(3 * triangles.size());
  for (const Triangle& t : triangles) {
    // A triangle without area, as at a sphere's pole, runs both ways along its one edge.
    if (t[0] == t[1] || t[1] == t[2] || t[2] == t[0]) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = t[i], to = t[(i + 1) % 3];
      uses.emplace_back(std::min(from, to), std::max(from, to), from < to ? 1 : -1);
    }
  }
  std::sort(uses.begin(), uses.end());
  std::vector<LooseEdge> loose;
  for (std::size_t i = 0; i < uses.size();) {
    LooseEdge edge{std::get<0>(uses[i]), std::get<1>(uses[i]), 0};
    int balance = 0;
    for (; i < uses.size() && std::get<0>(uses[i]) == edge.from && std::get<1>(uses[i]) == edge.to; ++i) {
      balance += std::get<2>(uses[i]);
      ++edge.triangles;
    }
    if (balance != 0) loose.push_back(edge);
  }
  return loose;
}

// Whether a mesh of few vertices is one piece, in which each edge is run once each way.
bool is_plainly_closed(const Mesh<double>& mesh) {
  constexpr std::size_t few = 64;
  if (mesh.vertices.size() > few) return false;
  std::array<std::uint64_t, few> leaving{},
      arriving{};  // for each vertex, a bit for the other end of an edge
  for (const Triangle& t : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = t[i], to = t[(i + 1) % 3];
      if ((leaving[from] >> to & 1U) != 0) return false;
      leaving[from] |= std::uint64_t{1} << to;
      arriving[to] |= std::uint64_t{1} << from;
    }
  }
  std::uint64_t unseen = 0, next = std::uint64_t{1} << mesh.triangles[0][0];
  for (std::size_t v = 0; v < mesh.vertices.size(); ++v) unseen |= leaving[v];
  for (; next != 0; next = (next | leaving[std::countr_zero(next)]) & unseen) unseen &= ~(next & (~next + 1));
  return unseen == 0 && leaving == arriving;
}

// A mesh's triangles, with the vertices that are one but for rounding made one.
class Surface {
 public:
  explicit Surface(const Mesh<double>& mesh) : triangles(mesh.triangles) {
    rename(welded(mesh.vertices));
    if (!loose.empty()) close_seams(mesh.vertices);
  }

  std::vector<Triangle> triangles;
  std::vector<LooseEdge> loose;
  Magnitude seam = 0;  // the widest gap that was closed, over the largest coordinate

 private:
  void rename(const std::vector<std::uint32_t>& names) {
    for (Triangle& t : triangles) {
      for (std::uint32_t& v : t) v = names[v];
    }
    loose = loose_edges(triangles);
  }

  // Each end of a loose edge joins the first such end that is within rounding of it.
  void close_seams(const std::vector<Vec3<double>>& vertices) {
    const Magnitude size = size_of(Hull<double>{vertices});
    Magnitude coordinate = 0;
    for (const Vec3<double>& v : vertices) coordinate = std::max(coordinate, largest(v));
    const auto reach = static_cast<double>(
        std::clamp<Magnitude>(16 * epsilon_of(vertices) * coordinate, size / 1'000'000'000'000, size / 1024));
    if (!(reach > 0) || !std::isfinite(reach)) return;
    std::set<std::uint32_t> ends;
    for (const LooseEdge& edge : loose) ends.insert({edge.from, edge.to});
    std::vector<std::uint32_t> names(vertices.size());
    std::iota(names.begin(), names.end(), 0);
    // A cube of this grid holds at most one end that has kept its name.
    std::map<std::array<double, 3>, std::uint32_t> kept;
    for (const std::uint32_t end : ends) {
      const Vec3<double> at = (vertices[end] - vertices[0]) / reach;
      const auto cube = [&](int k) {
        const std::array step{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1};
        return std::array{std::floor(at.x) + step[0], std::floor(at.y) + step[1], std::floor(at.z) + step[2]};
      };
      for (int k = 0; k < 27 && names[end] == end; ++k) {
        const auto near = kept.find(cube(k));
        if (near == kept.end()) continue;
        const Magnitude gap = largest(vertices[end] - vertices[near->second]);
        if (gap > reach) continue;
        names[end] = near->second;
        seam = std::max(seam, gap / coordinate);
      }
      if (names[end] == end) kept.emplace(cube(27 / 2), end);
    }
    rename(names);
  }
};

void require_closed(const std::vector<LooseEdge>& loose, const std::vector<Vec3<double>>& vertices,
                    const std::string& field) {
  // Refuses if any edge is of this kind.
  const auto refuse_if = [&](const auto& is_of_kind, std::string_view fault, std::string_view what) {
    const auto first = std::find_if(loose.begin(), loose.end(), is_of_kind);
    if (first == loose.end()) return;
    const auto count = std::count_if(first, loose.end(), is_of_kind);
    const Vec3<double>&p = vertices[first->from], &q = vertices[first->to];
    throw Refusal(field, fmt::format("the mesh {}: {} {} {}. The first is between vertices {} and {}, from "
                                     "({:g}, {:g}, {:g}) to ({:g}, {:g}, {:g})",
                                     fault, count, count == 1 ? "edge has" : "edges have", what, first->from,
                                     first->to, p.x, p.y, p.z, q.x, q.y, q.z));
  };
  refuse_if([](const LooseEdge& e) { return e.triangles == 1; }, "is open", "a triangle on one side only");
  refuse_if([](const LooseEdge& e) { return e.triangles % 2 != 0; }, "has an inner wall or a repeated face",
            "three or more triangles, which cannot be paired");
  refuse_if([](const LooseEdge&) { return true; }, "is inconsistently wound",
            "two triangles that run the same way");
}

// The connected pieces of the surface.
std::vector<std::vector<Triangle>> shells_of(const std::vector<Triangle>& triangles, std::size_t vertices) {
  Partition pieces(vertices);
  for (const Triangle& t : triangles) {
    for (const std::uint32_t v : t) pieces.join(v, t[0]);
  }
  std::map<std::size_t, std::vector<Triangle>> by_root;
  for (const Triangle& t : triangles) by_root[pieces.root(t[0])].push_back(t);
  std::vector<std::vector<Triangle>> shells;
  shells.reserve(by_root.size());
  for (auto& entry : by_root) shells.push_back(std::move(entry.second));
  return shells;
}

int volume_sign(const std::vector<Vec3<double>>& vertices, const std::vector<Triangle>& triangles) {
  Determinant sum;
  const auto from_first = [&](std::uint32_t v) { return vertices[v] - vertices[triangles[0][0]]; };
  for (const Triangle& t : triangles)
    sum += determinant(from_first(t[0]), from_first(t[1]), from_first(t[2]));
  if (const int sure = sum.sure_sign(8 + static_cast<double>(triangles.size())); sure != 0) return sure;
  return cheapest([&]<class R>(const R&) {
    const Vec3<R> apex = convert<R>(vertices[triangles[0][0]]);
    const auto at = [&](std::uint32_t v) { return convert<R>(vertices[v]) - apex; };
    R six;
    for (const Triangle& t : triangles) six += dot(at(t[0]), cross(at(t[1]), at(t[2])));
    return sign(six);
  });
}

// How many times the triangles wrap around a point: their solid angle over 4 pi.
Magnitude winding_number(const std::vector<Vec3<double>>& vertices, const std::vector<Triangle>& triangles,
                         const Vec3<double>& point) {
  const auto at = [&](std::uint32_t v) {
    return convert<Magnitude>(vertices[v]) - convert<Magnitude>(point);
  };
  Magnitude angle = 0;
  for (const Triangle& t : triangles) {
    const Vec3<Magnitude> a = at(t[0]), b = at(t[1]), c = at(t[2]);
    const Magnitude la = length(a), lb = length(b), lc = length(c);
    angle += std::atan2(dot(a, cross(b, c)), la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
  }
  return angle / (2 * std::numbers::pi_v<Magnitude>);
}

// A shell that is wound against the whole must be a cavity.
void require_cavities_inside(const std::vector<Vec3<double>>& vertices,
                             const std::vector<Triangle>& triangles, int outward, const std::string& field) {
  const std::vector<std::vector<Triangle>> shells = shells_of(triangles, vertices.size());
  for (std::size_t s = 0; shells.size() > 1 && s < shells.size(); ++s) {
    if (volume_sign(vertices, shells[s]) != -outward) continue;
    const std::uint32_t vertex = shells[s][0][0];
    Magnitude around = 0;
    for (std::size_t other = 0; other < shells.size(); ++other) {
      if (other != s) around += winding_number(vertices, shells[other], vertices[vertex]);
    }
    if (around * outward < 0.25L) {
      throw Refusal(field, "the mesh is inconsistently wound: the piece with vertex " + to_string(vertex) +
                               " is inside out, and is not a cavity of another piece");
    }
  }
}

}  // namespace

void validate_mesh(const Mesh<double>& mesh, const Path& path) {
  const std::string field = Path{&path, "triangles"}.text();
  if (mesh.triangles.empty()) throw Refusal(field, "a mesh needs triangles");
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    for (const std::uint32_t v : mesh.triangles[t]) {
      if (v >= mesh.vertices.size()) {
        throw Refusal(field + "." + to_string(t), "there is no vertex " + to_string(v) + ": the mesh has " +
                                                      to_string(mesh.vertices.size()) + ", counted from 0");
      }
    }
  }
  if (is_plainly_closed(mesh) && volume_sign(mesh.vertices, mesh.triangles) != 0) return;
  const Surface surface(mesh);
  const std::vector<Triangle>& triangles = surface.triangles;
  require_closed(surface.loose, mesh.vertices, field);
  const int outward = volume_sign(mesh.vertices, triangles);
  if (outward == 0) throw Refusal(field, "the mesh encloses no volume: it is flat, or inconsistently wound");
  require_cavities_inside(mesh.vertices, triangles, outward, field);
}

Magnitude seam_of(const Mesh<double>& mesh) { return is_plainly_closed(mesh) ? 0 : Surface(mesh).seam; }

}  // namespace impulseref::reference
