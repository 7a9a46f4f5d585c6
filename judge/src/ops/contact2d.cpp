// The contact of two planar shapes, and the mistakes in finding it.
#include <algorithm>

#include "impulseref/ops/kernels/contact2d.hpp"
#include "ops/shared/base_hooks.hpp"
#include "ops/shared/contact_mistakes.hpp"

namespace impulseref::judge {

namespace contact2d {
namespace {

using Defect = ContactDefect<Contact2d<double>, Contact2<double>>;

template <template <class> class A, template <class> class B>
bool is_pair(const Shape2<double>& a, const Shape2<double>& b) {
  return std::holds_alternative<A<double>>(a) && std::holds_alternative<B<double>>(b);
}

void radius_wrong_way(const Contact2d<double>& in, Contact2<double>& out) {
  if (is_pair<Circle, Polygon>(in.a, in.b)) {
    out.point_b += 2 * grown_by(in.b) * out.normal;
    out.distance += 2 * grown_by(in.b);
  } else if (is_pair<Polygon, Circle>(in.a, in.b)) {
    out.point_a += -2 * grown_by(in.a) * out.normal;
    out.distance += 2 * grown_by(in.a);
  }
}

// Where the capsule's segment is in the polygon, only the polygon's sides are tried: either way, or only
// outward.
template <bool either_way>
void capsule_normal_not_tried(const Contact2d<double>& in, Contact2<double>& out) {
  const bool polygon_first = is_pair<Polygon, Capsule2>(in.a, in.b);
  if (!polygon_first && !is_pair<Capsule2, Polygon>(in.a, in.b)) return;
  const Polygon<double> a = as_polygon(in.a), b = as_polygon(in.b);
  if (out.distance + a.radius + b.radius >= 0) return;
  const std::vector<Vec2<double>>& v = polygon_first ? a.vertices : b.vertices;
  std::optional<Axis<double>> best;
  for (std::size_t i = 0; i < v.size(); ++i) {
    const Vec2<double> across = perp(v[(i + 1) % v.size()] - v[i]);
    if (length(across) == 0) continue;
    const Vec2<double> from_a = (detail::winding_of(v) < 0) == polygon_first ? across : -across;
    for (const Vec2<double>& n : {from_a, either_way ? -from_a : from_a}) {
      const double gap = dot(detail::furthest(b.vertices, -n) - detail::furthest(a.vertices, n), unit(n));
      if (!best || gap > best->gap) best = Axis<double>{n, gap};
    }
  }
  if (best) out = contact_along(a, b, *best);
}

// The normal is this many times the unit one across the line, and the points are the nearest ends moved by
// it.
template <int side>
void collinear_as_crossing(const Contact2d<double>& in, Contact2<double>& out) {
  if (!is_pair<Capsule2, Capsule2>(in.a, in.b)) return;
  const auto &a = std::get<Capsule2<double>>(in.a), &b = std::get<Capsule2<double>>(in.b);
  const Vec2<double> axis = a.p1 - a.p0;
  if (a.p0 == a.p1 || cross(axis, b.p0 - a.p0) != 0 || cross(axis, b.p1 - a.p0) != 0) return;
  const Vec2<double> n = side * perp(unit(axis));
  const Vec2<double> on_a = out.point_a + a.radius * (n - out.normal),
                     on_b = out.point_b - b.radius * (n - out.normal);
  out = {dot(on_b - on_a, n), n, on_a, on_b};
}

// A polygon's point is the corner that lies furthest toward the other shape.
void furthest_corners(const Contact2d<double>& in, Contact2<double>& out) {
  if (const auto* a = std::get_if<Polygon<double>>(&in.a))
    out.point_a = detail::furthest(a->vertices, out.normal) + a->radius * out.normal;
  if (const auto* b = std::get_if<Polygon<double>>(&in.b))
    out.point_b = detail::furthest(b->vertices, -out.normal) - b->radius * out.normal;
}

// Which end of a side an engine takes hangs on its rounding. So the marks are that each output is next to
// right, but for points that are at a corner on the right side.
bool marks_of_corner(const Input& input, const Output& got, const Judgement& judgement,
                     const Rule& /*rule*/) {
  const auto& in = std::get<Contact2d<double>>(input);
  const auto want = convert<double>(unflatten<Contact2>(judgement.want));
  const Score& worst = judgement.scores[judgement.worst];
  const Layout& layout = layout_of(input);
  if (layout.quantities[worst.quantity].kind != Kind::point) return false;
  const Magnitude slack = std::min<Magnitude>(worst.off / worst.natural, 1) / 1000;
  return std::all_of(judgement.scores.begin(), judgement.scores.end(), [&](const Score& score) {
    if (!fails(score.verdict) || score.off <= slack * score.natural) return true;
    const Quantity& q = layout.quantities[score.quantity];
    const bool of_a = score.quantity == layout.index_of("point_a");
    const auto* polygon = std::get_if<Polygon<double>>(of_a ? &in.a : &in.b);
    if (q.kind != Kind::point || polygon == nullptr) return false;
    const Vec2<double> point{got.values[q.offset], got.values[q.offset + 1]};
    const Vec2<double> outward = of_a ? want.normal : -want.normal;
    const auto is_there = [&](const Vec2<double>& corner) {
      return length(corner + polygon->radius * outward - point) <= score.off / 1000;
    };
    return std::abs(dot(point - (of_a ? want.point_a : want.point_b), outward)) <= score.off / 1000 &&
           std::any_of(polygon->vertices.begin(), polygon->vertices.end(), is_there);
  });
}

std::vector<Entry<Defect>> planar_contact_mistakes() {
  return {
      {.name = "rounded-polygon-radius-wrong-way",
       .cause =
           "Against a circle, a rounded polygon's point is moved inward by its radius, so the distance is "
           "too large by twice that.",
       .fix = "Move the point from the bare polygon toward the circle.",
       .seen_in = "Chipmunk2D",
       .forms = {radius_wrong_way}},
      {.name = "capsule-normal-not-tried",
       .cause = "With a capsule's segment inside a polygon, only the polygon's sides are tried as separating "
                "axes, so the overlap is too deep.",
       .fix = "Try both normals of the segment too.",
       .forms = {capsule_normal_not_tried<true>, capsule_normal_not_tried<false>}},
      {.name = "collinear-capsules-as-crossing",
       .cause = "Capsules that lie end to end on one line get a normal across it, or a zero one, as though "
                "their segments met.",
       .fix = "When the closest points are both ends, take the normal from one to the other.",
       .seen_in = "Chipmunk2D",
       .forms = {collinear_as_crossing<0>, collinear_as_crossing<1>, collinear_as_crossing<-1>}},
      {.name = "contact-point-at-corner",
       .cause = "A polygon's point is a corner of the side that touches, and not the place on that side "
                "which faces the other shape.",
       .fix = "Project the other shape's point onto the side, so that point_b − point_a = distance·normal.",
       .forms = {furthest_corners},
       .has_marks = marks_of_corner},
  };
}

class Contact2dHooks final : public ContactHooks {
 public:
  OperationMistakes mistakes() const override {
    return MistakeList<Defect>(contact_with<Contact2d<double>, Contact2<double>>)
        .add(Group::planar_contact, planar_contact_mistakes())
        .add(Group::any_contact, any_contact_mistakes<Contact2d<double>, Contact2<double>>())
        .carry("parallel-capsules-nan", {nan_if_parallel}, true)
        .carry("zero-length-capsule-nan", {nan_if_zero_length}, true)
        .composable()
        .combine({"rounded-polygon-radius-wrong-way", "distance-sign-flipped"})
        .mistakes();
  }
};

}  // namespace
}  // namespace contact2d

const JudgeHooks& contact2d_hooks() {
  static const contact2d::Contact2dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
