#include "selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "impulseref/golden/corpus.hpp"
#include "impulseref/golden/generate.hpp"

namespace impulseref::validator {
namespace {

using Visit = std::function<void(std::string_view, Op, const std::string&)>;

template <class Items, class Item>
bool contains(const Items& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

bool names(std::string_view wanted, std::string_view id) {
  return id.starts_with(wanted) &&
         (id.size() == wanted.size() || id[wanted.size()] == '/' || wanted.ends_with('/'));
}

// The first edition with a case that this --id names. The families come oldest first.
int edition_of_id(std::string_view id) {
  for (const golden::Family& family : golden::families(latest_edition)) {
    if (names(id, family.name + '/')) return family.edition;
  }
  const golden::Family* family = golden::find_family(id.substr(0, id.rfind('/')));
  return family == nullptr ? first_edition : family->edition;
}

bool holds_entry(const Selection& selection, const golden::Entry& entry) {
  const std::vector<std::string_view> tags = entry.tags();
  return selection.holds(entry.id, entry.op, {tags.begin(), tags.end()});
}

void visit_generated(const Arguments& arguments, const Selection& selection, int edition,
                     const Visit& visit) {
  const std::uint64_t count = arguments.integer("--count", 0, 1);
  const golden::Generator generate({selection.ops, selection.tags, selection.excluded_tags, edition},
                                   arguments.integer("--seed", 1));
  for (std::uint64_t index = 0; index < count; ++index) {
    const golden::Case made = generate(index);
    if (selection.holds(made.id, op_of(made.in), made.tags))
      visit(made.id, op_of(made.in), judge::write_case(made.id, made.in));
  }
}

// Whether the selection has any case, in this shard or another.
bool visit_golden(Selection selection, int edition, const Visit& visit) {
  const Shard shard = std::exchange(selection.shard, {});
  bool any = false;
  for (const Op op : all_ops) {
    for (const golden::Entry& entry : golden::corpus(op, edition)) {
      if (!holds_entry(selection, entry)) continue;
      any = true;
      if (shard.holds(entry.id)) visit(entry.id, op, std::string(entry.open_case()) + '}');
    }
  }
  // A generated case can be had by its id alone.
  for (const std::string& id : selection.ids) {
    const std::optional<golden::Case> made =
        golden::find_entry(id) == nullptr ? golden::case_of(id) : std::nullopt;
    if (!made || !selection.holds(id, op_of(made->in), made->tags)) continue;
    any = true;
    if (shard.holds(id)) visit(id, op_of(made->in), judge::write_case(id, made->in));
  }
  return any;
}

}  // namespace

int Selection::edition_for(int hello_edition) const {
  int needed = edition.value_or(hello_edition);
  for (const Op op : ops) needed = std::max(needed, edition_of(op));
  for (const std::string& id : ids) needed = std::max(needed, edition_of_id(id));
  return needed;
}

bool Selection::holds(std::string_view id, Op op, const std::vector<std::string>& case_tags) const {
  const auto has_tag = [&](const std::string& tag) { return contains(case_tags, tag); };
  const auto is_named = [&](const std::string& wanted) { return names(wanted, id); };
  return (ops.empty() || contains(ops, op)) && std::all_of(tags.begin(), tags.end(), has_tag) &&
         std::none_of(excluded_tags.begin(), excluded_tags.end(), has_tag) &&
         (ids.empty() || std::any_of(ids.begin(), ids.end(), is_named)) && shard.holds(id);
}

void for_each_selected(const Arguments& arguments, int bits, int hello_edition, const Visit& visit) {
  Selection selection = selection_of(arguments);
  const int edition = selection.edition_for(hello_edition);
  std::sort(selection.ids.begin(), selection.ids.end());
  selection.ids.erase(std::unique(selection.ids.begin(), selection.ids.end()), selection.ids.end());
  if (bits < 53) selection.excluded_tags.emplace_back(wide_tag);
  if (arguments.has("--count")) return visit_generated(arguments, selection, edition, visit);
  if (arguments.has("--seed")) throw UsageError("--seed needs --count: the golden cases are always the same");
  if (visit_golden(selection, edition, visit)) return;
  throw UsageError(std::string("no case matches the selection") +
                   (bits < 53 ? " (those tagged f64 are left out at this precision)" : ""));
}

std::vector<judge::Case> selected_cases(const Arguments& arguments, int bits, int hello_edition) {
  std::vector<judge::Case> cases;
  for_each_selected(arguments, bits, hello_edition, [&](std::string_view, Op, const std::string& text) {
    cases.push_back(judge::read_case(text));
  });
  return cases;
}

std::optional<std::string> later_editions_note(const Arguments& arguments, int hello_edition) {
  Selection selection = selection_of(arguments);
  if (selection.edition) return std::nullopt;
  selection.shard = {};  // every shard says the same, so that a merged report says it once
  const int edition = selection.edition_for(hello_edition);
  const auto is_added = [&](const golden::Entry& entry) {
    return entry.edition > edition && holds_entry(selection, entry);
  };
  std::ptrdiff_t cases = 0;
  std::vector<std::string_view> ops;
  for (const Op op : all_ops) {
    const std::span<const golden::Entry> entries = golden::corpus(op, latest_edition);
    const std::ptrdiff_t added = std::count_if(entries.begin(), entries.end(), is_added);
    if (added != 0) ops.push_back(name_of(op));
    cases += added;
  }
  if (cases == 0) return std::nullopt;
  return fmt::format(
      R"(Edition {0} adds {1} golden case{2} ({3}): put "edition":{0} in the hello, or give --edition {0}.)",
      latest_edition, cases, cases == 1 ? "" : "s", fmt::join(ops, ", "));
}

}  // namespace impulseref::validator
