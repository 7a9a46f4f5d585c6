// A fit in words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "patterns/fit.hpp"
#include "patterns/prose.hpp"
#include "patterns/simple_number.hpp"

namespace impulseref::judge {
namespace {

std::string power_text(std::string_view name, double power) {
  if (power == 1) return std::string(name);
  if (power == 2 || power == 3) return std::string(name) + (power == 2 ? "²" : "³");
  return fmt::format("{}^{}", name, power);
}

std::string product_text(const Fit& fit, const Gauge& gauge) {
  const double c = fit.constant;
  if (fit.changes.empty()) {
    if (c == 0 || c == -1) return c == 0 ? "is 0" : "has the wrong sign";
    if (c == 2 || c == 0.5) return c == 2 ? "is doubled" : "is halved";
    return "is " + ratio_text(c, 1) + " times the right one";
  }
  std::vector<std::string> times, over;
  double own_power = 1;
  if (c != 1) times.push_back(ratio_text(c, 0));
  for (const Fit::Change& change : fit.changes) {
    const std::string_view name = gauge.factors[change.index].name;
    if (name == own_size) {
      own_power += change.by;
    } else {
      (change.by > 0 ? times : over).push_back(power_text(name, std::abs(change.by)));
    }
  }
  std::string text = own_power == 1    ? "is the right one"
                     : own_power == -1 ? "is the inverse of the right one"
                                       : fmt::format("is the right one to the power {}", own_power);
  if (own_power == 0) {
    if (times.empty()) times.emplace_back("1");
    text = fmt::format("is always {}", fmt::join(times, " · "));
  } else if (!times.empty()) {
    text += fmt::format(" times {}", fmt::join(times, " · "));
  }
  if (!over.empty())
    text += fmt::format("{} divided by {}", times.empty() ? "" : ",", fmt::join(over, " · "));
  return text;
}

std::string term_text(const Term& term, double change) {
  if (term.weight != 0) {
    return fmt::format("the term {} has weight {}, not {}", term.name,
                       ratio_text(term.weight + change, term.weight), term.weight);
  }
  const std::string_view verb = change < 0 ? "subtracted" : "added";
  const std::string size = ratio_text(std::abs(change), 0);
  if (term.name.empty()) return fmt::format("a constant {:.4g} is {}", std::abs(change), verb);
  return fmt::format("{}{} is {}", size == "1" ? "" : size + " times ", term.name, verb);
}

}  // namespace

std::string Fit::text(const Gauge& gauge) const {
  const std::string_view end = exact ? "." : ", to within a few percent of the error.";
  if (is_product) return capitalised(fmt::format("{} {}{}", gauge.subject, product_text(*this, gauge), end));
  if (constant == 0 && changes.size() == 1 && changes[0].by == 1) {
    const Term& only = gauge.terms[changes[0].index];
    if (only.weight == 0 && !only.name.empty())
      return capitalised(fmt::format("{} is {}{}", gauge.subject, only.name, end));
  }
  std::vector<std::string> parts;
  if (constant != 1)
    parts.push_back(constant == 0 ? "the right value is left out"
                                  : "the right value has weight " + ratio_text(constant, 1));
  for (const Change& change : changes) parts.push_back(term_text(gauge.terms[change.index], change.by));
  return fmt::format("In {}, {}{}", gauge.subject, fmt::join(parts, "; "), end);
}

}  // namespace impulseref::judge
