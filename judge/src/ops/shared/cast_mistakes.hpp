// The mistakes in a cast that the plane and space share.
#pragma once

#include "contact_mistakes.hpp"

namespace impulseref::judge {

// The cast of b from one fraction of its way to another, with the fraction in the terms of the whole way.
template <class In>
auto cast_between(const In& in, double from, double to) {
  In part = in;
  for_each_number(part.b, [&](double& x, Role role, const Path& path) {
    if (role == Role::coordinate) x += from * in.translation[path.index];
  });
  part.translation = (to - from) * in.translation;
  auto found = solve(part);
  if (found.fraction) found.fraction = from + *found.fraction * (to - from);
  return found;
}

// How many lengths of its way a line is followed, by a cast that forgets where the way ends.
inline constexpr double endless = 16;

// Where b leaves a, if that is on its way.
template <class In, class Hit>
void far_root(const In& in, Hit& out) {
  if (!out.normal) return;
  const Hit exit = cast_between(in, endless, 0);
  if (exit.normal) out = exit.fraction <= 1 ? exit : Hit{};
}

template <class In, class Hit>
void past_the_end(const In& in, Hit& out) {
  if (!out.hit) out = cast_between(in, 0, endless);
}

template <class In, class Hit>
void behind_the_start(const In& in, Hit& out) {
  if (out.hit) return;
  if (const Hit behind = cast_between(in, -endless, 0); behind.normal) out = behind;
}

template <class In, class Hit>
void moving_radius_ignored(const In& in, Hit& out) {
  In thin = in;
  if (double* radius = rounding_of(thin.b)) *radius = 0;
  if (!(thin == in)) out = solve(thin);
}

template <class In, class Hit>
std::vector<Entry<ContactDefect<In, Hit>>> any_cast_mistakes() {
  return {
      {.name = "far-root-taken",
       .cause = "The cast stops where b leaves the shape, and not where it enters.",
       .fix = "Take the smaller root of the quadratic, or the last plane that is entered.",
       .forms = {far_root}},
      {.name = "hit-past-the-end",
       .cause = "The cast goes on past the end of its translation.",
       .fix = "Report a miss if the fraction is more than 1.",
       .forms = {past_the_end}},
      {.name = "hit-behind-the-start",
       .cause = "The whole line is cast, so a shape behind the start is hit at a negative fraction.",
       .fix = "Report a miss if b leaves the shape before the fraction 0.",
       .forms = {behind_the_start}},
      {.name = "fraction-is-a-length",
       .cause = "The fraction is the length travelled.",
       .fix = "Divide it by the length of the translation.",
       .forms = {[](const In& in, Hit& out) {
         if (out.fraction) *out.fraction *= length(in.translation);
       }}},
      {.name = "cast-normal-flipped",
       .cause = "The normal of a hit points from b to a, along the way that b moves.",
       .fix = "Negate it: it is the outward normal of a, the shape that is hit.",
       .forms = {[](const In&, Hit& out) {
         if (out.normal) out.normal = -*out.normal;
       }}},
      {.name = "cast-point-on-core",
       .cause =
           "The point of a hit is the moving shape's centre, or lies on its core, and not on the surfaces.",
       .fix = "Move it against the normal by the moving shape's radius.",
       .forms = {[](const In& in, Hit& out) {
         if (out.normal && out.point) *out.point += grown_by(in.b) * *out.normal;
       }}},
      {.name = "moving-radius-ignored",
       .cause = "The moving shape has lost its radius, so that a ball is cast as a ray.",
       .fix = "Stop where the cores are the sum of both radii apart.",
       .forms = {moving_radius_ignored}},
  };
}

}  // namespace impulseref::judge
