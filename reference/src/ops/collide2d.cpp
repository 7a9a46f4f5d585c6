// The collisions on which right engines may disagree.
#include <algorithm>

#include "cheapest.hpp"
#include "impulseref/reference/enclosure.hpp"
#include "impulseref/reference/residuals.hpp"
#include "ops/contact2d.hpp"

namespace impulseref::reference {
namespace {

using Point = Vec2<Magnitude>;

// Of the scales, only the distance's and the normal's are sure to be worked out.
Answer answer_for(const Input& contact, Magnitude epsilon) {
  if (std::optional<Enclosure> cheap = epsilon >= 0x1p-53L ? enclose(contact, false) : std::nullopt) {
    const auto has_scale = [&](std::string_view output) {
      const std::size_t q = layout_of(contact).index_of(output);
      narrow_scale(contact, *cheap, q, true);
      return cheap->scale_high[q] <= 1.001L * cheap->scale_low[q];
    };
    if (has_scale("distance") && has_scale("normal")) {
      Answer answer{{}, cheap->natural, cheap->scale_high};
      for (const Ball& x : cheap->values) answer.values.emplace_back(x.mid);
      return answer;
    }
  }
  return certify(contact, {.digits = 10 - std::ilogb(epsilon) / 3, .scale = true});
}

bool has_second_normal(const Input& contact, const Answer& answer, Magnitude epsilon) {
  const Layout& layout = layout_of(contact);
  const Magnitude slack = 16 * epsilon * answer.scale[layout.index_of("distance")];
  // Cores that are apart have one closest direction.
  if (core_gap(contact, slack / 16) > slack) return false;
  const std::vector<Normal> normals = attaining_normals(contact, slack, -std::ilogb(epsilon));
  // Without a side or a corner to go by, or between two points that rounding could swap, any normal will do.
  const Magnitude play = 16 * epsilon * answer.scale[layout.index_of("normal")];
  const Vec2<Real> normal = unflatten<Contact2>(answer.values).normal;
  if (normals.empty() || play >= 1) return true;
  return std::any_of(normals.begin(), normals.end(), [&](const Normal& n) {
    return largest(Vec2<Real>{n.unit[0], n.unit[1]} - normal) > play;
  });
}

// Whether a corner of `corners` other than the contact's own comes within `limit` of the other shape.
// `contact` is the other shape's point, and `normal` points out of that shape.
bool has_second_corner(const Polygon<double>& corners, const Shape2<double>& other, const Point& contact,
                       const Point& normal, Magnitude limit, Magnitude rounding) {
  return std::any_of(corners.vertices.begin(), corners.vertices.end(), [&](const Vec2<double>& v) {
    const Point offset = Point{v.x, v.y} - contact;
    if (std::abs(cross(normal, offset)) <= rounding) return false;
    if (dot(normal, offset) - corners.radius > limit + rounding) return false;
    const Answer apart = certify(Contact2d<double>{Circle<double>{v, corners.radius}, other}, {.digits = 4});
    return approx(unflatten<Contact2>(apart.values).distance) <= limit;
  });
}

bool has_side(const Polygon<double>& core) {
  return std::any_of(core.vertices.begin(), core.vertices.end(),
                     [&](const auto& v) { return v != core.vertices[0]; });
}

bool has_parallel_sides(const Collide2d<double>& in) {
  return cheapest([&]<class R>(const R&) {
    Branches unused;
    return approach(core_of(convert<R>(in.a.shape)), core_of(convert<R>(in.b.shape)), unused).on_a.size() > 1;
  });
}

}  // namespace

bool has_second_normal(const Input& in, Magnitude epsilon) {
  return has_second_normal(in, answer_for(in, epsilon), epsilon);
}

bool is_ambiguous(const Collide2d<double>& in, Magnitude epsilon, Magnitude reach) {
  const Input contact = Contact2d<double>{in.a.shape, in.b.shape};
  const Answer answer = answer_for(contact, epsilon);
  const auto found =
      convert<Magnitude>(unflatten<Contact2>(answer.values), [](const Real& x) { return approx(x); });
  const Magnitude scale = answer.scale[layout_of(contact).index_of("distance")],
                  rounding = 16 * epsilon * scale;
  if (found.distance > rounding) return false;
  if (has_second_normal(contact, answer, epsilon)) return true;

  const Polygon<double> a = as_polygon(in.a.shape), b = as_polygon(in.b.shape);
  if (!has_side(a) || !has_side(b)) return false;
  if (has_parallel_sides(in)) return false;
  const Magnitude limit =
      reach * std::min(size_of(convert<Real>(in.a.shape)), size_of(convert<Real>(in.b.shape)));
  const Magnitude own = std::max(rounding, magnitude_noise * scale);
  return has_second_corner(a, in.b.shape, found.point_b, -found.normal, limit, own) ||
         has_second_corner(b, in.a.shape, found.point_a, found.normal, limit, own);
}

}  // namespace impulseref::reference
