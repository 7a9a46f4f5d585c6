// What the casts' families share: the way that b takes, and the hooks.
#pragma once

#include "hooks.hpp"
#include "shape_tags.hpp"
#include "smaller_shapes.hpp"

namespace impulseref::golden {

// How a cast ends. b starts `travel` before the place where it would touch.
struct Way {
  double travel;
  double length;  // of the translation; negative if it leads away
};

inline Way way_to_hit(Random& random, double travel) { return {travel, travel / random.uniform(0.15, 0.9)}; }

// Most hit. Some stop short, and some lead away.
inline Way any_way(Random& random) {
  const double travel = random.uniform(1, 4);
  if (!random.one_in(6)) return way_to_hit(random, travel);
  return {travel, travel * random.either_way(0.3, 0.8)};
}

template <class Cast>
class CastHooks : public HooksFor<Cast> {
  void add_tags(const Cast& in, Tags& tags) const final { add_cast_tags(tags, in); }

  std::size_t structure_cost(const Cast& /*in*/) const final { return 0; }

  std::vector<Input> smaller_structures(const Cast& in) const final {
    std::vector<Input> found;
    Cast copy = in;
    add_with_smaller_shapes(found, copy, copy.a);
    add_with_smaller_shapes(found, copy, copy.b);
    return found;
  }

  bool surely_has_answer(const Cast& /*in*/) const final { return true; }
};

}  // namespace impulseref::golden
