// The contact of two solids, and the mistakes in finding it.
#include <algorithm>

#include "ops/contact3d/search_mistakes.hpp"
#include "ops/shared/base_hooks.hpp"

namespace impulseref::judge {

namespace contact3d {
namespace {

// For a mistake in the closest points of two segments.
template <Defect amend>
void on_capsules(const Contact3d<double>& in, Contact3<double>& out) {
  if (is_capsule(in.a) && is_capsule(in.b)) amend(in, out);
}

Contact3<double> between(const Contact3d<double>& in, const Point& on_a, const Point& on_b) {
  const Point n = on_a == on_b ? Point{1, 0, 0} : unit(on_b - on_a);
  const double ra = grown_by(in.a), rb = grown_by(in.b);
  return {length(on_b - on_a) - ra - rb, n, on_a + ra * n, on_b - rb * n};
}

Point axis_of(const Shape3<double>& shape) { return as_capsule(shape).p1 - as_capsule(shape).p0; }

// The usual clamped solution for the closest points of two segments, with the offset between them reversed.
void offset_reversed(const Contact3d<double>& in, Contact3<double>& out) {
  const Capsule3<double> a = as_capsule(in.a), b = as_capsule(in.b);
  const Point p = a.p1 - a.p0, q = b.p1 - b.p0, offset = b.p0 - a.p0;
  const double pp = dot(p, p), pq = dot(p, q), qq = dot(q, q), po = dot(p, offset), qo = dot(q, offset);
  const auto clamped = [](double over, double under) {
    return under > 0 ? std::clamp(over / under, 0.0, 1.0) : 0;
  };
  const double first = clamped(pq * qo - po * qq, pp * qq - pq * pq);
  const double t = clamped(pq * first + qo, qq);
  out = between(in, a.p0 + clamped(pq * t - po, pp) * p, b.p0 + t * q);
}

void ends_only(const Contact3d<double>& in, Contact3<double>& out) {
  const Capsule3<double> a = as_capsule(in.a), b = as_capsule(in.b);
  const std::array tried{between(in, a.p0, closest_on_segment(b.p0, b.p1, a.p0)),
                         between(in, a.p1, closest_on_segment(b.p0, b.p1, a.p1)),
                         between(in, closest_on_segment(a.p0, a.p1, b.p0), b.p0),
                         between(in, closest_on_segment(a.p0, a.p1, b.p1), b.p1)};
  out = *std::min_element(tried.begin(), tried.end(),
                          [](const auto& x, const auto& y) { return x.distance < y.distance; });
}

bool nearly_parallel(const Contact3d<double>& in) {
  const Point p = axis_of(in.a), q = axis_of(in.b);
  return dot(cross(p, q), cross(p, q)) < 1e-5 * dot(p, p) * dot(q, q);
}

// Facing points, this many halves of the way along the overlap that the segments would have if parallel.
template <int halves>
void as_if_parallel(const Contact3d<double>& in, Contact3<double>& out) {
  if (!nearly_parallel(in)) return;
  const Capsule3<double> a = as_capsule(in.a), b = as_capsule(in.b);
  const Point p = a.p1 - a.p0, q = b.p1 - b.p0, middle_a = (a.p0 + a.p1) / 2, middle_b = (b.p0 + b.p1) / 2;
  const double shift = dot(middle_a - middle_b, unit(p));
  const double low = std::max(-length(p) / 2, -length(q) / 2 - shift);
  const double high = std::min(length(p) / 2, length(q) / 2 - shift);
  if (low > high) return;
  const double along = low + (high - low) * halves / 2;
  out = between(in, middle_a + along * unit(p), middle_b + (along + shift) * unit(dot(p, q) < 0 ? -q : q));
}

void ends_if_nearly_parallel(const Contact3d<double>& in, Contact3<double>& out) {
  if (nearly_parallel(in)) ends_only(in, out);
}

template <std::size_t axis>
void fixed_normal_if_axes_meet(const Contact3d<double>& in, Contact3<double>& out) {
  const double ra = grown_by(in.a), rb = grown_by(in.b);
  if (out.distance + (ra + rb) > 0x1p-50 * (ra + rb)) return;
  const Point meeting = out.point_a - ra * out.normal;
  Point n;
  n[axis] = 1;
  out = {out.distance, n, meeting + ra * n, meeting - rb * n};
}

std::vector<Entry<Defect>> solid_contact_mistakes() {
  return {
      {.name = "parallel-capsules-nan",
       .cause = "The closest points of parallel segments are found by dividing by a determinant of 0.",
       .fix = "When the determinant is 0, project the ends of each segment onto the other.",
       .forms = {nan_if_parallel},
       .not_finite = true},
      {.name = "zero-length-capsule-nan",
       .cause = "A point is projected onto a segment by dividing by its squared length, which is 0.",
       .fix = "Treat a capsule of zero length as a sphere.",
       .forms = {nan_if_zero_length},
       .not_finite = true},
      {.name = "crossing-axes-unhandled",
       .cause = "Where the two segments meet, the normal falls back on a coordinate axis that need not part "
                "the capsules.",
       .fix = "Use a direction square to both segments.",
       .seen_in = "ODE",
       .forms = {on_capsules<fixed_normal_if_axes_meet<0>>, on_capsules<fixed_normal_if_axes_meet<1>>,
                 on_capsules<fixed_normal_if_axes_meet<2>>}},
      {.name = "nearly-parallel-as-parallel",
       .cause = "Capsules within 0.003 radians of parallel are taken as parallel, so their closest points "
                "are missed.",
       .fix = "Keep the special case for a determinant that is 0 to within rounding.",
       .seen_in = "ODE",
       .forms = {on_capsules<as_if_parallel<1>>, on_capsules<as_if_parallel<0>>,
                 on_capsules<as_if_parallel<2>>, on_capsules<ends_if_nearly_parallel>}},
      {.name = "capsule-ends-only",
       .cause = "Only the four ends are tried against the other segment, which misses capsules that pass "
                "each other in the middle.",
       .fix = "Also try the closest points of the two lines, if both lie within their segments.",
       .forms = {on_capsules<ends_only>}},
      {.name = "segment-offset-sign-flipped",
       .cause = "The offset between the segments' starts has the wrong sign in the equations for the closest "
                "points.",
       .fix = "Minimise the length of (a.p0 − b.p0) + s·da − t·db, and keep that sign throughout.",
       .forms = {on_capsules<offset_reversed>}},
  };
}

class Contact3dHooks final : public ContactHooks {
 public:
  OperationMistakes mistakes() const override {
    return MistakeList<Defect>(contact_with<Contact3d<double>, Contact3<double>>)
        .add(Group::solid_contact, solid_contact_mistakes())
        .add(Group::any_contact, any_contact_mistakes<Contact3d<double>, Contact3<double>>())
        .add(Group::convex_contact, search_mistakes())
        .add(Group::convex_shape, convex_shape_mistakes<Contact3d<double>, Contact3<double>>())
        .composable()
        .mistakes();
  }
};

}  // namespace
}  // namespace contact3d

const JudgeHooks& contact3d_hooks() {
  static const contact3d::Contact3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
