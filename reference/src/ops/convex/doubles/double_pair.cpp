#include "impulseref/reference/ops/double_pair.hpp"

#include "impulseref/compensated.hpp"
#include "ops/convex/pair_sizes.hpp"
#include "search.hpp"

namespace impulseref::reference {

using doubles::Placed;
using doubles::Search;

struct DoublePair::Shapes {
  Placed a, b;
  Point translation{};
  convex::Sizes sizes{};
  // A planar a is a prism, which shows no overlap that is deeper than half its height.
  double height = 0;

  explicit Shapes(const Input& in) {
    if (const auto* planar = std::get_if<Cast2d<double>>(&in)) {
      const Polygon<double> first = as_polygon(planar->a);
      b = Placed(as_polygon(planar->b), 0);
      height = std::max({Placed(first, 0).reach, b.reach, first.radius, b.radius}) / 4;
      a = Placed(first, height);
      translation = in_space(planar->translation);
      sizes = convex::sizes_of_pair(*planar);
    } else if (const auto* cast = std::get_if<Cast3d<double>>(&in)) {
      set(*cast);
      translation = cast->translation;
    } else {
      set(std::get<Contact3d<double>>(in));
    }
  }

  template <class In>
  void set(const In& in) {
    a = Placed(in.a);
    b = Placed(in.b);
    sizes = convex::sizes_of_pair(in);
  }

  // From one point to another that has moved by this fraction of the translation, rounded once.
  Point offset(const Point& from, const Point& to, double fraction) const {
    using Fine = Compensated<double>;
    Point between;
    for (std::size_t i = 0; i < 3; ++i) {
      const Fine sum = Fine::sum(to[i], -from[i]) + Fine::product(fraction, translation[i]);
      between[i] = sum.hi + sum.lo;
    }
    return between;
  }

  Gap within_prism(Gap gap, double radii) const {
    if (height > 0 && gap.low + radii < -height / 2) gap.low = -std::numeric_limits<double>::infinity();
    return gap;
  }
};

DoublePair::DoublePair(const Input& in) : shapes_(std::make_unique<Shapes>(in)) {}

DoublePair::~DoublePair() = default;

bool DoublePair::is_in_range() const {
  const Shapes& s = *shapes_;
  const double size = s.a.reach + s.b.reach + s.a.radius + s.b.radius + length(s.b.centre - s.a.centre);
  return size > 0x1p-40 && size + length(s.translation) + length(s.a.centre) < 0x1p40 &&
         length(s.a.centre) + length(s.translation) < 0x1p40 * size;
}

PairScales DoublePair::scales_of_contact(Magnitude distance) const {
  return shapes_->sizes.of_contact(distance);
}

PairScales DoublePair::scales_of_cast(Magnitude fraction) const {
  const Magnitude way = approx_length(shapes_->translation);
  return shapes_->sizes.of_cast(fraction * way, way);
}

DoublePair::Gap DoublePair::between(double from, double to, const Until& until, const Point& hint) const {
  const Shapes& s = *shapes_;
  Search search(s.a, s.b, s.offset(s.a.centre, s.b.centre, from), (to - from) * s.translation);
  return s.within_prism(search.gap(until, hint), s.a.radius + s.b.radius);
}

DoublePair::Gap DoublePair::to_surface(bool of_b, double fraction, const Point& point, const Until& until,
                                       const Point& hint) const {
  static const Placed dot(AnyShape3<double>(Sphere<double>{}));
  const Shapes& s = *shapes_;
  const Placed& solid = of_b ? s.b : s.a;
  const Gap gap = Search(solid, dot, s.offset(solid.centre, point, of_b ? -fraction : 0)).gap(until, hint);
  return of_b ? gap : s.within_prism(gap, solid.radius);
}

std::optional<bool> DoublePair::has_normal_near(double fraction, const Point& direction, double angle,
                                                double distance, double doubt, double slack) const {
  const Shapes& s = *shapes_;
  return Search(s.a, s.b, s.offset(s.a.centre, s.b.centre, fraction))
      .has_normal_near(direction, angle, distance, doubt, slack);
}

}  // namespace impulseref::reference
