#include "landing.hpp"

#include <algorithm>
#include <numeric>

#include "impulseref/ops/kernels/collide2d.hpp"
#include "impulseref/reference/residuals.hpp"
#include "ops/shared/impact.hpp"
#include "target.hpp"

namespace impulseref::judge {
namespace {

using reference::Ball;

// A second corner counts if it is within this share of the smaller shape's size of touching.
constexpr Magnitude corner_reach = 0.02L;
// How near a treatment a result must be, as a share of what the largest impulse changes.
constexpr Magnitude nearness = 1e-3L;
// One point may stand for a span anywhere along it. This many leave gaps of less than `nearness`.
constexpr int single_points = 96;
// Engines prefer one shape's side to the other's that is nearly as good, if the two face each other this
// well.
constexpr Magnitude facing_cosine = 0.95L;
constexpr std::size_t most_normals = 32;

Magnitude size_of(const Outline& shape) {
  const Outline point{{Point{}}};
  const auto width = [&](const Point& n) {
    return -separation(point, shape, n) - separation(shape, point, n);
  };
  return std::max(width({1, 0}), width({0, 1}));
}

// The distance, the normal and the points. The cheap tier will do if it shows which of the first three
// numbers are 0.
std::vector<Ball> contact_of(const Collide2d<double>& in, const Rule& rule) {
  const Input shapes = Contact2d<double>{in.a.shape, in.b.shape};
  const auto is_plain = [](const Ball& x) { return x.rad <= 4 * Ball::rounding * std::abs(x.mid); };
  std::optional<reference::Enclosure> cheap = reference::enclose(shapes, false);
  if (cheap && std::all_of(cheap->values.begin(), cheap->values.begin() + 3, is_plain))
    return std::move(cheap->values);
  return target_from(reference::certify(shapes, request_for(rule, false)), layout_of(shapes)).values;
}

}  // namespace

Landing::Landing(const Collide2d<double>& in, int bits)
    : in_(in),
      bits_(bits),
      rounding_(allowed_error * Rule{std::min(bits, 53)}.epsilon()),
      coordinate_(largest_coordinate(in_)),
      restitution_(combined_restitution(in.combine, in.a.restitution, in.b.restitution)) {
  const Rule rule{bits};
  const std::vector<Ball> enclosed = contact_of(in, rule);
  const auto contact = unflatten<Contact2>(middles_of(enclosed));
  distance_ = enclosed[0].least() > 0 ? contact.distance : 0;
  origin_ = (contact.point_a + contact.point_b) / 2;
  for (std::size_t i = 0; i < 2; ++i) {
    const Collider<Magnitude> collider = convert<Magnitude>(i == 0 ? in.a : in.b);
    world_[i] = shapes_[i] = as_polygon(collider.shape);
    for (Point& p : shapes_[i].vertices) p = p - origin_;
    bodies_[i] = body_of(collider, mass_properties(collider.shape, collider.density));
    bodies_[i].position = bodies_[i].position - origin_;
    // Rounding a vertex changes the area by that much times the size.
    if (bodies_[i].mass > 0) {
      mass_rounding_ += rounding_ * largest_coordinate_of(world_[i]) * size_of(shapes_[i]) *
                        collider.density / bodies_[i].mass;
    }
  }
  reach_ = corner_reach * std::min(size_of(shapes_[0]), size_of(shapes_[1]));
  normal_ = contact.normal;
  barely_touches_ =
      std::abs(distance_) <= 8 * rule.epsilon() * coordinate_along(world_[0], world_[1], normal_);
  square_ =
      (is_zero(enclosed[1]) || is_zero(enclosed[2])) && parallel_sides(world_[0], world_[1]).has_value();
  if (is_apart()) return;
  const Span corners = span_of_corners(shapes_[0], shapes_[1], normal_, reach_);
  const bool has_second_corner =
      !square_ && corners.last - corners.first > reference::magnitude_noise * coordinate_;
  ambiguous_ = has_second_corner ||
               reference::has_second_normal(Contact2d<double>{in.a.shape, in.b.shape}, rule.epsilon());
}

Landing::Normals& Landing::normals() const {
  return normals_.get([&] {
    Normals all{{normal_, 0}, {}};
    for (const Normal& normal : normals_of_sides()) {
      if (length(normal.unit - normal_) <= normal.turn) all.own.turn = std::max(all.own.turn, normal.turn);
      all.choices.emplace_back(normal, Lazy<Choice>());
    }
    // Where the cores meet at a point, no side or corner gives the normal.
    if (all.choices.empty()) all.choices.emplace_back(all.own, Lazy<Choice>());
    return all;
  });
}

// A ball that rolls along a floor approaches it as soon as its normal is turned.
bool Landing::barely_parts() const {
  return !is_apart() && is_round() &&
         std::abs(Treatments(bodies_, normal_, 0).parting(0)) <=
             normals().own.turn * length(bodies_[1].velocity - bodies_[0].velocity);
}

bool Landing::is_round() const {
  return shapes_[0].radius + shapes_[1].radius > 0 &&
         reference::meet_by_nearest_points(shapes_[0].vertices.size(), shapes_[1].vertices.size());
}

Magnitude Landing::depth_rounding(const Point& normal) const {
  return rounding_ / 2 * coordinate_along(world_[0], world_[1], normal);
}

// Those that attain the distance to within rounding and, if a second corner counts, those of the sides that
// face each other.
std::vector<Landing::Normal> Landing::normals_of_sides() const {
  const auto& in = std::get<Collide2d<double>>(in_);
  // A round shape's normal comes from nearest points, which are rounded.
  const Magnitude least_scale = is_round() ? coordinate_ / (shapes_[0].radius + shapes_[1].radius) : 0;
  std::vector<Normal> normals;
  for (const reference::Normal& n : reference::attaining_normals(
           Contact2d<double>{in.a.shape, in.b.shape}, 2 * depth_rounding(normal_), std::min(bits_, 53))) {
    normals.push_back({{approx(n.unit[0]), approx(n.unit[1])}, rounding_ * std::max(n.scale, least_scale)});
  }
  if (!ambiguous_) return normals;
  const Span near = span_within(shapes_[0], shapes_[1], normal_, reach_);
  for (const SideNormal& side : side_normals(world_[0], world_[1], normal_)) {
    const Point& n = side.unit;
    const Magnitude turn = std::max(rounding_ + mass_rounding_, rounding_ * side.scale);
    const auto is_known = [&](const Normal& known) {
      return length(known.unit - n) <= known.turn / 2 && known.turn >= rounding_ * side.scale / 2;
    };
    const Magnitude rise = std::abs(cross(n, normal_)) * (near.last - near.first);
    if (dot(n, normal_) >= facing_cosine && rise <= 1.001L * (reach_ - distance_) &&
        std::none_of(normals.begin(), normals.end(), is_known))
      normals.push_back({n, turn});
  }
  return normals;
}

// Where a range of normals is right, as at equal centres: the one along which the result pushes, and the one
// along which the bodies part.
std::vector<Landing::Normal> Landing::normals_in(const Output& got) const {
  const std::array<Outline, 2> cores{Outline{shapes_[0].vertices}, Outline{shapes_[1].vertices}};
  const Magnitude slack = 2 * depth_rounding(normal_);
  if (std::abs(separation(cores[0], cores[1], normal_)) > slack || shapes_[0].radius + shapes_[1].radius == 0)
    return {};
  std::vector<Point> directions{bodies_[1].velocity - bodies_[0].velocity};
  const auto after = convert<Magnitude>(unflatten<Collision2>(got.values));
  const auto gives = [&](std::string_view name) { return got.given[layout_of(in_).index_of(name)] != 0; };
  if (gives("a.velocity")) directions.push_back(bodies_[0].velocity - after.a.velocity);
  if (gives("b.velocity")) directions.push_back(after.b.velocity - bodies_[1].velocity);
  std::vector<Normal> normals;
  for (const Point& d : directions) {
    if (length(d) > 0 && separation(shapes_[0], shapes_[1], unit(d)) >= distance_ - slack)
      normals.push_back({unit(d), rounding_});
  }
  return normals;
}

Landing::Choice Landing::choice_along(const Normal& normal, Breadth breadth) const {
  const auto& [a, b] = shapes_;
  // A facing side meets the other where the nearest one does, however far that one goes on.
  const Point& n = dot(normal.unit, normal_) >= facing_cosine ? normal_ : normal.unit;
  const Magnitude deepest = separation(a, b, n) + depth_rounding(n);
  const Magnitude gap = ambiguous_ ? std::max(reach_, deepest) : deepest;
  const Magnitude blur =
      rounding_ * coordinate_ + length(n - normal.unit) * (reach_ - distance_ + a.radius + b.radius);
  const Span first = span_within(a, b, n, deepest), all = span_of_corners(a, b, n, gap);
  Choice choice{normal, {all.first - blur, all.last + blur}, {bodies_, normal.unit, restitution_}};
  Treatments& treatments = choice.treatments;

  if (square_ && !ambiguous_) {
    for (const Magnitude p : {all.first - blur, all.first + blur}) {
      for (const Magnitude q : {all.last - blur, all.last + blur}) treatments.add_both_at_once(p, q);
    }
  } else if (breadth == Breadth::usual) {
    treatments.add_both_at_once(all.first, all.last);
    for (const Magnitude p : {all.first, all.last}) treatments.add_one_point(p);
  } else {
    std::vector<Magnitude> corners = corners_within(a, b, n, gap);
    corners.insert(corners.end(), {all.first, all.last, choice.span.first, choice.span.last});
    std::sort(corners.begin(), corners.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    for (const Magnitude p : corners) {
      for (const Magnitude q : corners) {
        treatments.add_both_at_once(p, q);
        treatments.add_in_turn(p, q);
      }
    }
    for (int i = 0; i <= single_points; ++i)
      treatments.add_one_point(std::lerp(all.first, all.last, Magnitude{1} * i / single_points));
  }
  // No impulse is right only if the deepest point may be parting, and both ends where it is a square side.
  const Magnitude at_first = treatments.parting(first.first - blur),
                  at_last = treatments.parting(first.last + blur);
  const Magnitude fastest =
      square_ && !ambiguous_ ? std::min(at_first, at_last) : std::max(at_first, at_last);
  const Magnitude doubt = rounding_ * (length(bodies_[0].velocity) + length(bodies_[1].velocity)) +
                          normal.turn * length(bodies_[1].velocity - bodies_[0].velocity);
  choice.may_do_nothing = fastest >= -doubt || bodies_[0].mass + bodies_[1].mass == 0;
  // As one point moves toward an end that parts, its impulse fades to nothing.
  const bool fades =
      !(square_ && !ambiguous_) && treatments.largest_impulse() > 0 &&
      std::max(treatments.parting(choice.span.first), treatments.parting(choice.span.last)) >= 0;
  if (choice.may_do_nothing || fades) treatments.add_no_impulse();
  return choice;
}

Point Landing::push_in(const Output& got) const {
  Point push;
  for (std::size_t i = 0; i < 2; ++i) {
    if (got.given[2 * i] == 0) continue;
    const Point change = Point{got.values[3 * i], got.values[3 * i + 1]} - bodies_[i].velocity;
    push += (i == 0 ? -1 : 1) * bodies_[i].mass * change;
  }
  return push;
}

Magnitude Landing::impulse_in(const Output& got) const {
  const std::vector<Motion3<Magnitude>> after = motions_in(in_, got);
  if (after.empty()) return infinity;
  const auto on = [&](std::size_t i) {
    return bodies_[i].mass * length(after[i].velocity - in_space(bodies_[i].velocity));
  };
  return std::max(on(0), on(1));
}

bool Landing::is_between(const Choice& choice, const Output& got, const Judgement& judgement,
                         const Rule& rule) const {
  const Magnitude impulse = choice.treatments.largest_impulse();
  const Magnitude pair_mass =
      inverse_or_zero(inverse_or_zero(bodies_[0].mass) + inverse_or_zero(bodies_[1].mass));
  const Magnitude speed = length(bodies_[1].velocity - bodies_[0].velocity);
  // Rounding is in proportion to the impulse that the engine gave.
  const Magnitude own = std::min(impulse, impulse_in(got));
  const Magnitude doubt = (ambiguous_ ? nearness : 0) * impulse + mass_rounding_ * own +
                          (rounding_ + choice.normal.turn) * (own + pair_mass * speed);
  Treatments::Motions motions{}, allowed{};
  allowed.fill(infinity);
  for (const Score& score : judgement.scores) {
    const Body2<Magnitude>& body = bodies_[score.quantity / 2];
    const Quantity& quantity = layout_of(in_).quantities[score.quantity];
    // An impulse on a lever as long as the body's own.
    const Magnitude lever =
        std::max(length(body.position), std::sqrt(body.inertia * inverse_or_zero(body.mass)));
    const Magnitude gain =
        quantity.count == 1 ? lever * inverse_or_zero(body.inertia) : inverse_or_zero(body.mass);
    for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
      motions[i] = got.values[i];
      allowed[i] = std::max(gain * doubt + rounding_ * std::abs(motions[i]), rounding_ * score.scale) +
                   rule.tolerance * score.natural;
    }
  }
  return choice.treatments.come_near(motions, allowed);
}

bool Landing::is_unmoved(const Output& got, const Judgement& judgement, Magnitude tolerance) const {
  const auto& in = std::get<Collide2d<double>>(in_);
  const std::vector<double> before = flatten(
      Collision2<double>{{in.a.velocity, in.a.angular_velocity}, {in.b.velocity, in.b.angular_velocity}});
  return std::all_of(judgement.scores.begin(), judgement.scores.end(), [&](const Score& score) {
    const Quantity& q = layout_of(in_).quantities[score.quantity];
    return std::equal(&before[q.offset], &before[q.offset] + q.count, &got.values[q.offset],
                      [&](double x, double y) { return std::abs(x - y) <= tolerance * score.natural; });
  });
}

std::vector<Parting> Landing::partings(const Normal& normal, const Span& span, Magnitude restitution,
                                       const Output& got, const Rule& rule) const {
  const std::vector<Motion3<Magnitude>> after = motions_in(in_, got);
  if (after.empty() || bodies_[0].mass + bodies_[1].mass == 0) return {};
  std::vector<Motion3<Magnitude>> before;
  before.reserve(bodies_.size());
  for (const Body2<Magnitude>& body : bodies_)
    before.push_back({in_space(body.velocity), {0, 0, body.angular_velocity}});
  std::vector<Parting> ends;
  for (const Magnitude place : {span.first, span.last}) {
    const Point point = place * perp(normal.unit);
    const Touching contact{0, 1, in_space(point - bodies_[0].position), in_space(point - bodies_[1].position),
                           in_space(normal.unit)};
    ends.push_back(parting_at(contact, before, after, restitution, coordinate_, normal.turn, rule));
  }
  return ends;
}

bool Landing::sinks(const Normal& normal, const Span& span, const Output& got, const Rule& rule) const {
  const std::vector<Parting> ends = partings(normal, span, 0, got, rule);
  return !ends.empty() && std::all_of(ends.begin(), ends.end(), is_too_slow);
}

bool Landing::admits(const Output& got, const Judgement& judgement, const Rule& rule) const {
  // One point that is barely closing gives next to nothing, but that is no excuse for giving exactly nothing.
  if (!ambiguous_ && breaks_restitution(got, rule)) return false;
  const bool did_nothing = is_unmoved(got, judgement, 0);
  const auto is_near = [&](const Choice& choice) {
    return (!did_nothing || choice.may_do_nothing) && is_between(choice, got, judgement, rule) &&
           !sinks(choice.normal, choice.span, got, rule);
  };
  if (ambiguous_ && is_near(choice_along({normal_, 0}, Breadth::usual))) return true;

  const Normal& own = normals().own;
  // A treatment along a facing side's normal may itself leave the shapes sinking along the true one.
  const auto fits = [&](const Choice& choice) {
    return is_near(choice) &&
           (dot(choice.normal.unit, normal_) < facing_cosine || !sinks(own, choice.span, got, rule) ||
            choice.treatments.any_of([&](const Treatments::Motions& m) {
              return sinks(own, choice.span, Output::of(in_, std::vector<double>(m.begin(), m.end())),
                           {bits_});
            }));
  };
  // An impulse lies along its normal, so of a fine polygon's many sides only a few can have given it.
  auto& choices = normals().choices;
  const Point pushed = push_in(got);
  std::vector<std::size_t> order(choices.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return std::abs(cross(choices[i].first.unit, pushed)); });
  order.resize(std::min(order.size(), most_normals));
  for (const std::size_t i : order) {
    if (fits(choices[i].second.get([&] { return choice_along(choices[i].first, Breadth::all); })))
      return true;
  }
  return std::ranges::any_of(normals_in(got),
                             [&](const Normal& n) { return fits(choice_along(n, Breadth::all)); });
}

bool Landing::breaks_restitution(const Output& got, const Rule& rule) const {
  if (is_apart()) return false;
  const Span span = span_within(shapes_[0], shapes_[1], normal_, distance_ + depth_rounding(normal_));
  const std::vector<Parting> ends = partings(normals().own, span, restitution_, got, rule);
  // Square sides touch at both ends. Of other spans, an engine may take any one point.
  const auto slow = std::count_if(ends.begin(), ends.end(), is_too_slow);
  return slow >= (square_ ? 1 : 2) || bounces_too_fast(ends);
}

}  // namespace impulseref::judge
