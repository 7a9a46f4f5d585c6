// The faces of a hull, from Qhull, for engines that leave it to their user to find them.
#pragma once

#include <libqhull_r/qhull_ra.h>

#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/geometry.hpp"

namespace adapter {

struct Face {
  Vec3 normal;
  std::vector<int> corners;  // counter-clockwise from outside
};

// In the shape's own frame, with only the vertices that are corners.
struct Polyhedron {
  std::vector<Vec3> vertices;
  std::vector<Face> faces;
};

inline Polyhedron polyhedron_of(const Json& hull) {
  std::vector<Vec3> points = vertices_of(hull);
  static FILE* const no_messages = std::fopen("/dev/null", "w");
  qhT state;
  qh_zero(&state, no_messages);
  const auto release = [](qhT* used) {
    int blocks = 0;
    int bytes = 0;
    qh_freeqhull(used, False);
    qh_memfreeshort(used, &blocks, &bytes);
  };
  const std::unique_ptr<qhT, decltype(release)> qh(&state, release);
  std::string command = "qhull";
  if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), points.front().data(), False, command.data(),
                   nullptr, no_messages) != 0) {
    throw Skip("the engine has no flat hull");
  }

  Polyhedron made;
  std::map<int, int> renumbered;
  for (facetT* facet = qh->facet_list; facet->next != nullptr; facet = facet->next) {
    Face& face = made.faces.emplace_back(Face{{facet->normal[0], facet->normal[1], facet->normal[2]}, {}});
    setT* ring = qh_facet3vertex(qh.get(), facet);  // clockwise
    for (int i = qh_setsize(qh.get(), ring) - 1; i >= 0; --i) {
      const int given = qh_pointid(qh.get(), SETelemt_(ring, i, vertexT)->point);
      const auto [entry, is_new] = renumbered.emplace(given, made.vertices.size());
      if (is_new) made.vertices.push_back(points[given]);
      face.corners.push_back(entry->second);
    }
    qh_settempfree(qh.get(), &ring);
  }
  return made;
}

// For each face, the number of its corners and then the corners.
template <class Index>
std::vector<Index> counted_corners(const Polyhedron& polyhedron) {
  std::vector<Index> list;
  for (const Face& face : polyhedron.faces) {
    list.push_back(static_cast<Index>(face.corners.size()));
    list.insert(list.end(), face.corners.begin(), face.corners.end());
  }
  return list;
}

}  // namespace adapter
