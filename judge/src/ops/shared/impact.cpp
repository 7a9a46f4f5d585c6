#include "impact.hpp"

#include <algorithm>

#include "target.hpp"

namespace impulseref::judge {
namespace {

template <class Body>
Mover mover_of(const Body& body) {
  return {convert<Magnitude>(in_space(body))};
}

Mover mover_of(const Collider<double>& collider) {
  const Input shape = Mass2d<double>{collider.shape, collider.density};
  const std::array sized{layout_of(shape).index_of("mass"), layout_of(shape).index_of("inertia")};
  std::optional<reference::Enclosure> answer = reference::enclose(shape, false);
  const auto has_scale = [&](std::size_t q) {
    reference::narrow_scale(shape, *answer, q, true);
    return std::isfinite(answer->scale_high[q]);
  };
  if (!answer || (collider.density > 0 && !std::ranges::all_of(sized, has_scale)))
    answer = target_from(reference::certify(shape, {20, true}), layout_of(shape));
  const auto m = unflatten<MassProperties2>(middles_of(answer->values));
  Mover mover{in_space(Body2<Magnitude>{m.mass, m.inertia, m.centroid, convert<Magnitude>(collider.velocity),
                                        collider.angular_velocity})};
  const std::vector<Magnitude>& scale = answer->scale_high;
  if (m.mass > 0) mover.uncertainty = std::max(scale[sized[0]] / m.mass, scale[sized[1]] / m.inertia);
  return mover;
}

struct Freedom {
  bool slides, turns;
};

template <class Body>
Freedom freedom_of(const Body& body) {
  return {body.mass != 0, body.inertia != decltype(body.inertia){}};
}

Freedom freedom_of(const Collider<double>& collider) {
  const Polygon<double> core = as_polygon(collider.shape);
  const bool has_mass = collider.density != 0 && (core.radius != 0 || core.vertices.size() > 2);
  return {has_mass, has_mass};
}

}  // namespace

std::vector<Mover> movers_of(const Input& in) {
  std::vector<Mover> movers;
  for_each_body(in, [&](const auto& body) { movers.push_back(mover_of(body)); });
  return movers;
}

std::vector<double> without_impulse(const Input& in) {
  std::vector<double> values;
  for_each_body(in, [&](const auto& body) { detail::append(values, body.velocity, body.angular_velocity); });
  if (!values.empty()) values.resize(layout_of(in).numbers);
  return values;
}

Input with_motion_reversed(Input in) {
  for_each_body(in, [](auto& body) {
    body.velocity = -body.velocity;
    body.angular_velocity = -body.angular_velocity;
  });
  return in;
}

bool gives_only_what_is_immovable(const Input& in, const Output& got) {
  bool can_move = false, gives_more = false;
  std::size_t q = 0;
  for_each_body(in, [&](const auto& body) {
    const auto [slides, turns] = freedom_of(body);
    can_move = can_move || slides || turns;
    gives_more = gives_more || (slides && got.given[q] != 0) || (turns && got.given[q + 1] != 0);
    q += 2;
  });
  for (; q < got.given.size(); ++q) gives_more = gives_more || got.given[q] != 0;
  return can_move && !gives_more;
}

std::vector<Motion3<Magnitude>> motions_in(const Input& in, const Output& got) {
  const std::vector<Quantity>& quantities = layout_of(in).quantities;
  std::vector<Motion3<Magnitude>> motions;
  bool complete = true;
  const auto read = [&](std::size_t q, bool can_change, const auto& before) {
    complete = complete && (got.given[q] != 0 || !can_change);
    if (got.given[q] != 0) return vector_at(got.values, quantities[q]);
    std::vector<double> unchanged;
    detail::append(unchanged, before);
    return vector_at(unchanged, {{}, quantities[q].kind, 0, unchanged.size()});
  };
  for_each_body(in, [&](const auto& body) {
    const auto [slides, turns] = freedom_of(body);
    const std::size_t q = 2 * motions.size();
    motions.push_back({read(q, slides, body.velocity), read(q + 1, turns, body.angular_velocity)});
  });
  return complete ? motions : std::vector<Motion3<Magnitude>>();
}

}  // namespace impulseref::judge
