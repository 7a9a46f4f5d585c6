// How a mistake in a contact runs, and the mistakes that the plane and space share.
#pragma once

#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "mistakes/entry.hpp"

namespace impulseref::judge {

// Amends the right answer.
template <class In, class Contact>
using ContactDefect = void (*)(const In&, Contact&);

// The library's answer. Every mistake starts from it, and a search for it is slow, so the last one is kept.
template <class In>
auto solved(const In& in) {
  thread_local std::optional<std::pair<In, decltype(solve(in))>> last;
  if (!last || !(last->first == in)) last.emplace(in, solve(in));
  return last->second;
}

// For a cast too.
template <class In, class Contact>
bool contact_with(std::span<const ContactDefect<In, Contact>> defects, const Input& input,
                  std::vector<double>& out) {
  const auto& in = std::get<In>(input);
  Contact found = solved(in);
  for (const auto amend : defects) amend(in, found);
  out = flatten(found);
  return true;
}

// Calls visit(capsule) for each shape that is one.
template <class In, class Visit>
void for_each_capsule(In& in, const Visit& visit) {
  const auto one = [&](auto& capsule, const Path&) { visit(capsule); };
  for_each_part<Capsule2>(in, one);
  for_each_part<Capsule3>(in, one);
}

template <class Contact>
Contact not_a_number() {
  Contact contact;
  detail::for_each_output(contact, [](auto& member, const auto&, const Path&) {
    for_each_component(member, [](double& x, const Path&) { x = std::numeric_limits<double>::quiet_NaN(); });
  });
  return contact;
}

template <class In, class Contact>
void nan_if_parallel(const In& in, Contact& out) {
  using Point = decltype(out.normal);
  std::vector<Point> axes;
  for_each_capsule(in, [&](const auto& capsule) {
    if (capsule.p0 != capsule.p1) axes.push_back(capsule.p1 - capsule.p0);
  });
  if (axes.size() == 2 && cross(axes[0], axes[1]) == decltype(cross(axes[0], axes[1])){})
    out = not_a_number<Contact>();
}

template <class In, class Contact>
void nan_if_zero_length(const In& in, Contact& out) {
  for_each_capsule(in, [&](const auto& capsule) {
    if (capsule.p0 == capsule.p1) out = not_a_number<Contact>();
  });
}

// Each segment runs from its centre, toward p1 or toward p0.
template <int toward, class In, class Contact>
void starts_at_centre(const In& in, Contact& out) {
  In moved = in;
  for_each_capsule(moved, [](auto& capsule) {
    const auto half = toward * (capsule.p1 - capsule.p0) / 2;
    capsule.p0 += half;
    capsule.p1 += half;
  });
  if (!(moved == in)) out = solve(moved);
}

template <class In, class Contact>
std::vector<Entry<ContactDefect<In, Contact>>> any_contact_mistakes() {
  return {
      {.name = "distance-sign-flipped",
       .cause = "The distance has the sign of a depth: positive in overlap.",
       .fix = "Negate it, also where the shapes were swapped to find the contact.",
       .seen_in = "Chipmunk2D",
       .forms = {[](const In&, Contact& out) { out.distance = -out.distance; }}},
      {.name = "contact-points-on-cores",
       .cause = "The points lie on the centres, segments or bare polygons, and not on the surfaces.",
       .fix = "Move each along the normal, toward the other shape, by its own radius.",
       .forms = {[](const In& in, Contact& out) {
         out.point_a += -grown_by(in.a) * out.normal;
         out.point_b += grown_by(in.b) * out.normal;
       }}},
      {.name = "contact-normal-flipped",
       .cause = "The contact's normal points from b to a.",
       .fix = "Negate it: normals point from a to b.",
       .forms = {[](const In&, Contact& out) { out.normal = -out.normal; },
                 [](const In&, Contact& out) {
                   out.normal = -out.normal;
                   std::swap(out.point_a, out.point_b);
                 }}},
      {.name = "capsule-starts-at-its-centre",
       .cause = "Each capsule's segment starts where its centre should be, so it lies half a length too far "
                "along.",
       .fix = "Run the segment from centre − axis·L/2 to centre + axis·L/2.",
       .forms = {starts_at_centre<1, In, Contact>, starts_at_centre<-1, In, Contact>}},
  };
}

}  // namespace impulseref::judge
