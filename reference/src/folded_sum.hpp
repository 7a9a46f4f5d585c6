// Sums over the triangles of a mesh.
//
// A tape of a million triangles would take many gigabytes. The cheap tier instead gives each triangle a tape
// of its own in turn, and keeps only the sums' slopes by each vertex.
#pragma once

#include <array>
#include <vector>

#include "quick_sweep.hpp"

namespace impulseref::reference {

// `term` gives N numbers for three vertices.
template <std::size_t n, class R, class Term>
std::array<R, n> sum_over(const std::vector<Triangle>& triangles, const std::vector<Vec3<R>>& vertices,
                          const Vec3<R>& origin, const Term& term) {
  std::vector<Vec3<R>> p;
  p.reserve(vertices.size());
  for (const Vec3<R>& vertex : vertices) p.push_back(vertex - origin);
  std::array<R, n> sums;
  for (const Triangle& t : triangles) {
    const std::array<R, n> terms = term(p[t[0]], p[t[1]], p[t[2]]);
    for (std::size_t s = 0; s < n; ++s) sums[s] += terms[s];
  }
  return sums;
}

// The origin is taken for a constant.
template <std::size_t n, class Term>
std::array<Traced<Quick>, n> sum_over(const std::vector<Triangle>& triangles,
                                      const std::vector<Vec3<Traced<Quick>>>& vertices,
                                      const Vec3<Traced<Quick>>& origin, const Term& term) {
  using R = Traced<Quick>;
  Tape<Quick>&tape = *Tape<Quick>::current, own;
  Fold& fold = tape.folds.emplace_back();
  for (const Vec3<R>& v : vertices) fold.inputs.insert(fold.inputs.end(), {v.x.node, v.y.node, v.z.node});
  const std::size_t count = fold.inputs.size();
  fold.slopes.make_room(n * count);
  fold.slopes.resize(n * count);
  fold.errors.resize(n);
  std::vector<int> uses(vertices.size());
  std::array<R, n> sums;
  Sweep<lanes> sweep(own);
  for (const Triangle& t : triangles) {
    const Recording recording(own);
    own.nodes.clear();
    std::array<Vec3<R>, 3> p;
    for (std::size_t k = 0; k < 9; ++k)
      p[k / 3][k % 3] = R(vertices[t[k / 3]][k % 3].value - origin[k % 3].value, own.record(Step::leaf));
    for (const std::uint32_t v : t) ++uses[v];
    const std::array<R, n> terms = term(p[0], p[1], p[2]);
    std::array<Seed, n> seeds{};
    for (std::size_t s = 0; s < n; ++s) seeds[s] = {terms[s].node, 1, s % lanes};
    for (std::size_t s = 0; s < n; ++s) {
      sums[s].value += terms[s].value;
      if (s % lanes == 0) sweep.run({&seeds[s], std::min(lanes, n - s)});
      for (std::size_t k = 0; k < 9; ++k) {
        const Slopes<lanes>& by = sweep.by(static_cast<int>(k));
        const double sum = fold.slopes[s * count + 3 * std::size_t{t[k / 3]} + k % 3] += by.mid[s % lanes];
        fold.errors[s] = std::max(fold.errors[s], by.rad[s % lanes] + 0x1p-53 * std::abs(sum));
      }
    }
  }
  fold.first_node = static_cast<int>(tape.nodes.size());
  for (std::size_t s = 0; s < n; ++s) {
    fold.errors[s] *= *std::max_element(uses.begin(), uses.end());
    sums[s].node = tape.record(Step::leaf);
  }
  return sums;
}

}  // namespace impulseref::reference
