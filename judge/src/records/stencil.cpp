#include "stencil.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numbers.hpp"

namespace impulseref::judge::records {
namespace {

constexpr std::size_t longest_text = 4096;

std::vector<double*> numbers_in(Input& in) {
  std::vector<double*> places;
  for_each_number(in, [&](double& x, Role, const Path&) { places.push_back(&x); });
  return places;
}

std::vector<double*> numbers_in(Output& out) {
  std::vector<double*> places;
  places.reserve(out.values.size());
  for (double& x : out.values) places.push_back(&x);
  return places;
}

std::vector<std::uint32_t*> indices_in(Input& in) {
  std::vector<std::uint32_t*> places;
  for_each_part<Mesh>(in, [&](Mesh<double>& mesh, const Path&) {
    for (auto& [a, b, c] : mesh.triangles) places.insert(places.end(), {&a, &b, &c});
  });
  const auto touch = [&](auto& contact, const Path&) {
    places.insert(places.end(), {&contact.a, &contact.b});
  };
  for_each_part<Touch>(in, touch);
  for_each_part<Touch3>(in, touch);
  return places;
}

bool is_a_float(double x) {
  return std::abs(x) <= std::numeric_limits<float>::max() && static_cast<float>(x) == x;
}

// The numbers, bare or in strings, and the strings after a key "id". The text has no escapes.
std::vector<std::string_view> variable_parts(std::string_view text) {
  std::vector<std::string_view> parts;
  std::string_view key;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      const std::string_view content = text.substr(at + 1, text.find('"', at + 1) - at - 1);
      at += content.size() + 1;
      if (text[text.find_first_not_of(" \t\r\n", at + 1)] == ':') {
        key = content;
      } else if (key == "id" || is_json_number(content)) {
        parts.push_back(content);
      }
    } else if (std::string_view(" \t\r\n{}[]:,").find(text[at]) == std::string_view::npos) {
      const std::string_view word = text.substr(at, text.find_first_of(" \t\r\n}],", at) - at);
      if (is_json_number(word)) parts.push_back(word);
      at += word.size() - 1;
    }
  }
  return parts;
}

}  // namespace

// Where each part goes is found by putting its own number in its place, and reading that in full. Whatever
// reads differently from the text with zeros there has come from a part.
std::unique_ptr<Stencil> Stencil::cut_from(std::string_view text) {
  if (text.size() > longest_text || text.find('\\') != std::string_view::npos) return nullptr;
  auto stencil = std::make_unique<Stencil>();
  std::string zeroed, numbered;
  const char* from = text.data();
  for (const std::string_view part : variable_parts(text)) {
    const std::string& before = stencil->holes_.emplace_back(Hole{std::string(from, part.data())}).before;
    zeroed += before + '0';
    numbered += before + std::to_string(stencil->holes_.size());
    from = part.data() + part.size();
  }
  stencil->ending_.assign(from, text.data() + text.size());
  Record probe;
  try {
    read_in_full(zeroed + stencil->ending_, stencil->model_, {});
    read_in_full(numbered + stencil->ending_, probe, {});
  } catch (const BadRecord&) {
    return nullptr;
  }
  return stencil->find_slots(probe) ? std::move(stencil) : nullptr;
}

// Each slot that is found is cleared in the probe, which must leave it the same as the model.
bool Stencil::find_slots(Record& probe) {
  if (!model_.in || !probe.in || model_.reply != Record::Reply::out) return false;
  const auto match = [](const auto& own, const auto& numbered, auto& slots) {
    for (std::size_t i = 0; i < own.size() && own.size() == numbered.size(); ++i) {
      if (*own[i] == 0 && *numbered[i] != 0)
        slots.push_back({static_cast<std::size_t>(std::exchange(*numbered[i], 0)) - 1, own[i]});
    }
  };
  const std::vector<double*> inputs = numbers_in(*model_.in);
  match(inputs, numbers_in(*probe.in), inputs_);
  match(indices_in(*model_.in), indices_in(*probe.in), indices_);
  match(numbers_in(model_.out), numbers_in(probe.out), outputs_);
  if (probe.id != model_.id) {
    Hole& hole = holes_.at(id_.emplace(std::stoul(probe.id) - 1));
    hole.is_text = hole.before.ends_with('"');
  }
  // A number in another spelling, such as a hex float, stays as it is, and so must need no rounding.
  return *probe.in == *model_.in && probe.out.values == model_.out.values &&
         std::ranges::all_of(inputs, [](const double* x) { return is_a_float(*x); });
}

bool Stencil::fill(std::span<const Part> parts, int bits, Record& record) {
  for (const auto& [hole, place] : inputs_) {
    const double x = parts[hole].number;
    *place = bits == 24 ? static_cast<float>(x) : x;
    if (bits == 24 && (!std::isfinite(*place) || may_round_twice(x))) return false;
  }
  for (const auto& [hole, place] : indices_) {
    if (!is_index(parts[hole].number)) return false;
    *place = static_cast<std::uint32_t>(parts[hole].number);
  }
  for (const auto& [hole, place] : outputs_) *place = parts[hole].number;
  if (id_ && !holes_[*id_].is_text && !is_json_number(parts[*id_].text)) return false;
  record.id = id_ ? parts[*id_].text : std::string_view(model_.id);
  record.in = model_.in;
  record.reply = Record::Reply::out;
  record.out = model_.out;
  if (!model_.ignored.empty()) record.ignored = model_.ignored;
  return true;
}

}  // namespace impulseref::judge::records
