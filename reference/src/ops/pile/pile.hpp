// The way in to the derivation for many contacts, which is compiled once.
//
// Pivoting costs the cube of their number, and in a regular pile it must decide every tie exactly. This needs
// no decision at all. Take any impulses j >= 0 that leave each contact parting by w >= 0 more than it must.
// Then twice the kinetic energy of the difference between their outcome and the right one is at most j.w. So
// floating point may search for such impulses, and only that product is certified.
#pragma once

#include <optional>
#include <type_traits>

#include "effort.hpp"
#include "evaluation.hpp"
#include "impulseref/reference/neighbours.hpp"
#include "traced.hpp"

namespace impulseref::reference::pile {

// None where no impulses can leave every contact parting, as for a wedged body.
std::optional<Evaluation<Real>> evaluate(const ContactSet<Real>& in);
std::optional<Evaluation<Real>> evaluate(const ContactSet3<Real>& in);

// Up to here pivoting is affordable, and its answer is exact where that is rational.
inline constexpr std::size_t most_for_exact_answers = 80;

// False if the case is left to pivoting.
template <template <class> class Set, class R>
bool derive([[maybe_unused]] const Set<R>& in, [[maybe_unused]] Evaluation<R>& out) {
  if constexpr (std::is_same_v<R, Real>) {
    if (in.contacts.size() <= (current_effort().presume_zero ? few_contacts : most_for_exact_answers))
      return false;
    std::optional<Evaluation<Real>> found = evaluate(in);
    if (found) out = std::move(*found);
    return found.has_value();
  } else if constexpr (std::is_same_v<R, Quick>) {
    if (in.contacts.size() <= few_contacts) return false;
    std::optional<Evaluation<Real>> found = evaluate(convert<Real>(in, [](const R& x) { return x.exact(); }));
    if (found) out.take_from(std::move(*found));
    return found.has_value();
  } else {
    return false;
  }
}

}  // namespace impulseref::reference::pile
