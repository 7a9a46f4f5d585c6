#include "empty_cells.hpp"

#include <fmt/format.h>

#include <utility>

#include "../report/escape.hpp"
#include "../report/wording.hpp"
#include "impulseref/validator/csv.hpp"

namespace impulseref::validator {
namespace {

// It says that there is no hit, or one at the start.
bool has_nothing_more_to_give(const Layout& layout, const judge::Output& out) {
  for (std::size_t i = 0; i < out.given.size(); ++i) {
    const Quantity& q = layout.quantities[i];
    if ((q.kind == Kind::flag || q.kind == Kind::fraction) && out.given[i] != 0 && out.values[q.offset] == 0)
      return true;
  }
  return false;
}

}  // namespace

void EmptyCells::add(const Block& block, const std::vector<Item>& items) {
  if (block.columns != columns_) {
    end_table();
    file_ = block.file;
    columns_ = block.columns;
  }
  if (!columns_) return;
  for (std::size_t i = 0; i < block.pieces.size(); ++i) {
    const judge::Record& record = items[i].record;
    if (items[i].state == Item::State::ready && record.reply == judge::Record::Reply::out && record.in)
      add_row(block.pieces[i], *record.in, record.out);
  }
}

// A row has only the outputs of its own layout, so one with fewer bodies than others leaves nothing empty.
void EmptyCells::add_row(const Piece& row, const Input& in, const judge::Output& out) {
  std::vector<Usage>& usages = usages_[static_cast<std::size_t>(op_of(in))];
  if (usages.size() < out.given.size()) usages.resize(out.given.size());
  const bool may_lack_outputs = has_nothing_more_to_give(layout_of(in), out);
  for (std::size_t i = 0; i < out.given.size(); ++i) {
    Usage& usage = usages[i];
    if (out.given[i] == 0) {
      if (!may_lack_outputs && usage.empty_rows++ == 0) usage.first_empty = row.line;
    } else if (usage.first_filled == 0) {
      usage.first_filled = row.line;
      usage.columns = columns_->filled_names(row.text, "out." + layout_of(in).quantities[i].name);
    }
  }
}

void EmptyCells::end_table() {
  for (const Op op : all_ops) {
    for (const Usage& usage : std::exchange(usages_[static_cast<std::size_t>(op)], {})) {
      if (usage.empty_rows == 0 || usage.columns.empty()) continue;
      const bool one = usage.columns.size() == 1;
      const std::string others =
          usage.empty_rows == 1 ? "" : " and in " + counted(usage.empty_rows - 1, "later row");
      warnings_.add(
          fmt::format("warning: {}: {} {} empty in this row{}, and so not judged, though the {} row on line "
                      "{} fills {}; write NaN if that is what the engine gave",
                      place(file_, usage.first_empty), joined(usage.columns, ", "), one ? "is" : "are",
                      others, name_of(op), usage.first_filled, one ? "it" : "them"));
    }
  }
}

void EmptyCells::finish() {
  end_table();
  warnings_.finish();
}

}  // namespace impulseref::validator
