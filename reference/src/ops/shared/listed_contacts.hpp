// Several frictionless contacts that the input lists, in the plane or in space.
#pragma once

#include <string>

#include "ops/pile/pile.hpp"
#include "several_contacts.hpp"

namespace impulseref::reference {

template <template <class> class Set, class R>
void derive_contacts(const Set<R>& in, Evaluation<R>& out) {
  if (pile::derive(in, out)) return;
  Assembly parts(in);
  parts.note_contacts(in);
  std::optional<std::size_t> hopeless = resolve(in, parts, out.branches).hopeless;
  // A crate that slides down a shaft closes on one wall by a rounding, and the other wall forbids the bounce.
  if (hopeless) hopeless = resolve(in, parts, out.branches, 16 * epsilon_of(in)).hopeless;
  if (hopeless) {
    throw Refusal("contacts." + std::to_string(*hopeless),
                  "the contacts admit no solution: no impulses can satisfy this one together with the others "
                  "(is a body wedged between immovable ones, or are both bodies immovable?)");
  }
  parts.mechanism.report(out);
}

template <class In>
void check_indices(const In& in) {
  if (in.bodies.empty()) throw Refusal("bodies", "there must be at least one body");
  for (std::size_t i = 0; i < in.contacts.size(); ++i) {
    const auto& c = in.contacts[i];
    const auto field = [&](char body) { return "contacts." + std::to_string(i) + "." + body; };
    if (std::max(c.a, c.b) >= in.bodies.size()) {
      throw Refusal(field(c.a > c.b ? 'a' : 'b'), "there is no body " + std::to_string(std::max(c.a, c.b)) +
                                                      ": the case has " + std::to_string(in.bodies.size()) +
                                                      ", counted from 0");
    }
    if (c.a == c.b) throw Refusal(field('b'), "a body cannot touch itself");
  }
}

}  // namespace impulseref::reference
