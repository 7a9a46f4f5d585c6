// A cast as the length that b travels, and the normal where it stops.
#include "cast_scores.hpp"
#include "gauges.hpp"

namespace impulseref::judge {

void describe_cast(const Observation& seen, Description& description) {
  const Layout& layout = layout_of(seen.in);
  const auto want = [&](std::string_view output, std::size_t i = 0) {
    return i < layout[output].count ? static_cast<double>(seen.judgement.want[layout[output].offset + i]) : 0;
  };
  const Vec3<double> translation = translation_of(seen.in),
                     normal{want("normal"), want("normal", 1), want("normal", 2)};
  const double way = length(translation), closing = -dot(normal, translation);
  const bool moves_first = closing > 0;
  description.flags.emplace_back(want("hit") == 0 ? "b misses"
                                 : moves_first    ? "b hits on its way"
                                                  : "the shapes meet at the start");
  description.measures.emplace_back("the length of the translation", way);
  if (!moves_first) return;
  description.measures.emplace_back("the cosine of the angle of incidence", closing / way);

  for (const Measured& m : description.outputs) {
    if (!m.fails) continue;
    if (m.kind == Kind::fraction) {
      description.add(m, "the fraction",
                      {{"the share of the way that closes a gap of 1", 1 / closing, 0},
                       {"the share of the way that is 1 long", 1 / way, 0},
                       {"", 1.0, 0}},
                      {{"the length of the translation", way}});
    } else if (m.kind == Kind::normal) {
      description.add(m, "the normal", components_of(m.want));
    }
  }
}

}  // namespace impulseref::judge
