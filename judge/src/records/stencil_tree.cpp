#include "stencil_tree.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace impulseref::judge::records {
namespace {

// Most are a comma.
bool begins_with(std::string_view text, const std::string& start) {
  return start.size() == 1 ? text.starts_with(start[0]) : text.starts_with(start);
}

// The id or the number that the text begins with. False if there is none that the full reader takes as it is.
bool read_part(std::string_view text, bool is_text, Stencil::Part& part) {
  constexpr std::size_t longest_number = 40;
  if (is_text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    part.text = {text.begin(), std::ranges::find_if_not(text, is_plain)};
    return true;
  }
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + std::min(text.size(), longest_number), part.number);
  part.text = {text.data(), end};
  // Zero may be written with any exponent, and the full reader knows the limit.
  return error == std::errc{} && std::isfinite(part.number) &&
         !(part.text.size() > 4 && part.number == 0 &&
           part.text.find_first_of("eE") != std::string_view::npos);
}

}  // namespace

bool StencilTree::read(std::string_view text, int bits, Record& record) {
  std::size_t count = 0;
  for (std::uint32_t at = steps_.empty() ? none : 0; at != none;) {
    const Step& step = steps_[at];
    at = step.other;
    if (step.ends) {
      if (text == step.before) return step.ends->fill({parts_.data(), count}, bits, record);
    } else if (begins_with(text, step.before) &&
               read_part(text.substr(step.before.size()), step.is_text, parts_[count])) {
      text.remove_prefix(step.before.size() + parts_[count++].text.size());
      at = step.next;
    }
  }
  return false;
}

void StencilTree::add(std::unique_ptr<Stencil> stencil) {
  constexpr std::size_t most_steps = 20'000;
  if (steps_.size() > most_steps) steps_.clear();
  const std::vector<Stencil::Hole>& holes = stencil->holes();
  parts_.resize(std::max(parts_.size(), holes.size()));
  // With room for them all, no step moves.
  steps_.reserve(std::bit_ceil(steps_.size() + holes.size() + 1));
  std::uint32_t first = steps_.empty() ? none : 0, *link = &first;
  const auto step_for = [&](const Stencil::Hole& hole, bool is_ending) -> Step& {
    for (; *link != none; link = &steps_[*link].other) {
      Step& step = steps_[*link];
      if (step.before == hole.before && step.is_text == hole.is_text && (step.ends != nullptr) == is_ending)
        return step;
    }
    *link = static_cast<std::uint32_t>(steps_.size());
    return steps_.emplace_back(Step{hole});
  };
  for (const Stencil::Hole& hole : holes) link = &step_for(hole, false).next;
  Step& last = step_for({stencil->ending()}, true);
  last.ends = std::move(stencil);
}

// Cutting costs a few full readings, so text that never repeats must not set it off often.
void StencilTree::learn(std::string_view text) {
  constexpr std::size_t misses_per_cut = 32;
  if (++misses_ % misses_per_cut != 0) return;
  if (std::unique_ptr<Stencil> stencil = Stencil::cut_from(text)) add(std::move(stencil));
}

}  // namespace impulseref::judge::records
