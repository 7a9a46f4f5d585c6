// A contact as the terms of its formulas: the gap between two cores, less their radii.
#include "gauges.hpp"

namespace impulseref::judge {
namespace {

// Of a and of b: each one's radius, and its segment if it is a capsule.
struct Cores {
  std::array<double, 2> radii{};
  std::vector<Vec3<double>> axes;
  double reach = 0;  // the largest coordinate

  explicit Cores(const Input& in) {
    const auto side = [](const Path& path) { return path.text().starts_with('b') ? 1 : 0; };
    const auto rounded = [&](const auto& shape, const Path& path) { radii[side(path)] = shape.radius; };
    const auto capsule = [&](const auto& shape, const Path& path) {
      rounded(shape, path);
      axes.push_back(Numbers(shape.p1 - shape.p0).vector());
    };
    for_each_part<Circle>(in, rounded);
    for_each_part<Sphere>(in, rounded);
    for_each_part<Polygon>(in, rounded);
    for_each_part<Box>(in, rounded);
    for_each_part<Hull>(in, rounded);
    for_each_part<Capsule2>(in, capsule);
    for_each_part<Capsule3>(in, capsule);
    for_each_number(in, [&](double x, Role role, const Path&) {
      if (role == Role::coordinate) reach = std::max(reach, std::abs(x));
    });
  }
};

}  // namespace

void describe_contact(const Observation& seen, Description& description) {
  const Layout& layout = layout_of(seen.in);
  const Cores cores(seen.in);
  const auto [ra, rb] = cores.radii;
  const auto distance = static_cast<double>(seen.judgement.want[layout["distance"].offset]);
  const double gap = distance + ra + rb, size = description.outputs.front().natural;
  Vec3<double> normal;
  for (std::size_t i = 0; i < layout["normal"].count; ++i)
    normal[i] = static_cast<double>(seen.judgement.want[layout["normal"].offset + i]);
  const std::vector<Factor> lengths{{"|distance|", std::abs(distance)},
                                    {"the gap between the cores", std::abs(gap)}};

  for (const Measured& m : description.outputs) {
    // A normal or a point may differ from the reference's and be right.
    if (!m.fails) continue;
    if (m.kind == Kind::distance) {
      description.add(m, "the distance",
                      {{"for a's radius", -ra},
                       {"for b's radius", -rb},
                       {"for both radii", -ra - rb},
                       {"for the gap between the cores", gap},
                       {"", 1.0, 0}},
                      lengths);
    } else if (m.kind == Kind::normal) {
      description.add(m, "the normal", components_of(m.want), lengths);
    } else if (m.kind == Kind::point) {
      const bool of_a = m.quantity == layout.index_of("point_a");
      Gauge& height = description.add(m, "the height of " + m.field + " above its surface",
                                      {{"its own radius", of_a ? ra : rb, 0},
                                       {"the other's radius", of_a ? rb : ra, 0},
                                       {"the distance", distance, 0},
                                       {"", 1.0, 0}});
      height.got = dot(m.got.plus(-1, m.want).vector(), of_a ? normal : -normal);
      height.want = 0.0;
    }
  }

  description.flags.emplace_back(distance < 0 ? "the shapes overlap" : "the shapes do not overlap");
  description.flags.emplace_back(gap > 1e-9 * (ra + rb)
                                     ? "the cores (the shapes without their radii) are apart"
                                     : "the cores (the shapes without their radii) meet");
  description.measures.emplace_back("the distance", distance);
  if (size > 0 && description.outputs.front().kind != Kind::normal) {
    description.measures.emplace_back("the smaller shape's size", size);
    description.measures.emplace_back("the largest coordinate, in sizes of the smaller shape,",
                                      cores.reach / size);
  }
  if (std::find(cores.axes.begin(), cores.axes.end(), Vec3<double>{}) != cores.axes.end())
    description.flags.emplace_back("a capsule has no length");
  else if (cores.axes.size() == 2)
    description.measures.emplace_back("the sine of the angle between the capsules",
                                      length(cross(unit(cores.axes[0]), unit(cores.axes[1]))));
}

}  // namespace impulseref::judge
