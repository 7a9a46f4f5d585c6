#include "item.hpp"

#include <algorithm>
#include <cctype>

#include "../console.hpp"
#include "../selection.hpp"
#include "impulseref/golden/generate.hpp"
#include "seen_ids.hpp"

namespace impulseref::validator {
namespace {

using State = Item::State;
using ReplyKind = judge::Record::Reply;

// Whether a logged record is another shard's, as far as shows without reading it.
bool is_in_another_shard(const Shard& shard, const Piece& piece, std::uint64_t position) {
  return shard.count > 1 && !shard.holds(position) && piece.type == Piece::Type::json &&
         piece.text.find(R"("id")") == std::string_view::npos &&
         piece.text.find('\\') == std::string_view::npos;
}

// A spreadsheet's user may have changed the case of our ids too.
void restore_letter_case(std::string& id) {
  std::string lower = id;
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (op_named_in(lower)) id = std::move(lower);
}

void read_piece(const Block& block, const Piece& piece, int bits, Item& item) {
  judge::Record& record = item.record;
  try {
    block.read(piece, record, {.bits = bits});
  } catch (const judge::BadRecord& error) {
    const bool engines_fault =
        piece.type == Piece::Type::damaged || error.syntax || error.field.starts_with("out");
    record.in.reset();
    return item.refuse(engines_fault ? State::faulty : State::invalid, error.what(), error.field);
  }
  if (record.id.empty() && !record.in) {
    if (record.reply == ReplyKind::none) return item.refuse(State::foreign, {});
    if (record.reply == ReplyKind::out)
      return item.refuse(State::invalid, R"(in: is missing, and so is the "id" of a case)", "in");
  }
  item.by_id = !record.in && !record.id.empty();
}

// Those of the golden or generated case of this id.
std::vector<std::string> tags_of(const std::string& id) {
  if (const golden::Entry* entry = golden::find_entry(id)) {
    const std::vector<std::string_view> tags = entry->tags();
    return {tags.begin(), tags.end()};
  }
  std::optional<golden::Case> made = golden::case_of(id);
  return made ? std::move(made->tags) : std::vector<std::string>();
}

// Results by id leave out the families tagged f64 at a lower precision, as `run` does.
bool is_selected(const Criteria& criteria, const Item& item, int bits) {
  const Selection& selection = criteria.selection;
  const judge::Record& record = item.record;
  const bool needs_tags =
      !selection.tags.empty() || !selection.excluded_tags.empty() || (item.by_id && bits < 53);
  if (!needs_tags && selection.ops.empty() && selection.ids.empty()) return true;
  const std::vector<std::string> tags = needs_tags ? tags_of(record.id) : std::vector<std::string>();
  if (item.by_id && bits < 53 && std::find(tags.begin(), tags.end(), wide_tag) != tags.end()) return false;
  if (record.in) return selection.holds(record.id, op_of(*record.in), tags);
  if (const std::optional<Op> op = op_named_in(record.id)) return selection.holds(record.id, *op, tags);
  // What is too broken to place is reported under any selection but that of other ids.
  return Selection{{}, {}, {}, selection.ids, {}}.holds(record.id, Op{}, tags);
}

// Gives a result its case's input, and reads its `out` by that. Returns the case if it is golden.
std::unique_ptr<judge::Golden> attach_case(Item& item, int bits) {
  judge::Record& record = item.record;
  std::unique_ptr<judge::Golden> stored;
  if (item.entry != nullptr) {
    stored = std::make_unique<judge::Golden>(judge::read_golden(item.entry->line));
    record.in = stored->in;
  } else if (std::optional<golden::Case> made = golden::case_of(record.id)) {
    record.in = std::move(made->in);
  } else if (record.reply != ReplyKind::error) {
    throw judge::BadRecord(
        "id", "no case has the id " + judge::write_string(record.id) + R"(, and the record has no "in")");
  }
  if (record.in && record.reply == ReplyKind::out)
    record.out = judge::read_output(record.out_text, *record.in, bits, &record.ignored);
  return stored;
}

// Throws judge::BadRecord or reference::Refusal, having added nothing.
void submit(Submission submission, const Standard& standard, Item& item, Tally& tally) {
  judge::Record& record = item.record;
  const auto stored = item.by_id ? attach_case(item, submission.rule.bits) : nullptr;
  const bool declined = record.reply == ReplyKind::skip || record.reply == ReplyKind::error;
  if (record.in && !item.by_id && !declined) reference::validate(*record.in);
  if (record.reply == ReplyKind::none)
    throw judge::BadRecord("out", R"(is missing, and there is no "skip" or "error")");
  if (record.in) {
    submission.in = &*record.in;
    submission.rule = standard.rule(op_of(*record.in), submission.rule.bits);
  }
  submission.golden = stored.get();
  submission.got = declined ? nullptr : &record.out;
  submission.verdict = record.reply == ReplyKind::skip ? judge::Verdict::skipped : judge::Verdict::error;
  submission.message = record.why;
  assess(submission, tally);
}

}  // namespace

int Criteria::bits_for(const Block& block) const {
  return standard.bits.value_or(block.hello ? block.hello->bits.value_or(53) : 53);
}

void Item::refuse(State why, std::string message, std::string field) {
  state = why;
  fault = std::move(message);
  faulty_field = std::move(field);
}

void read_item(const Criteria& criteria, const Block& block, std::size_t index, Item& item) {
  const Piece& piece = block.pieces[index];
  const std::uint64_t position = block.position + index;
  item.state = State::left_out;
  item.by_id = false;
  item.entry = nullptr;
  if (criteria.line != 0 && criteria.line != piece.line) return;
  if (is_in_another_shard(criteria.shard, piece, position)) return;

  item.state = State::ready;
  const int bits = criteria.bits_for(block);
  read_piece(block, piece, bits, item);
  const std::string& id = item.record.id;
  if (item.by_id) {
    restore_letter_case(item.record.id);
    item.entry = golden::find_entry(id);
  }
  if (!id.empty()) item.id_hash = SeenIds::hash_of(id);
  const bool ours = id.empty() ? criteria.shard.holds(position) : criteria.shard.holds(std::string_view(id));
  if (!ours || !is_selected(criteria, item, bits)) item.state = State::left_out;
}

void judge_item(const Criteria& criteria, const Block& block, std::size_t index, Item& item, Tally& tally) {
  if (item.state == State::left_out || item.state == State::foreign) return;
  Submission submission{.id = item.record.id,
                        .file = block.file,
                        .line = block.pieces[index].line,
                        .rule = {criteria.bits_for(block)}};
  try {
    if (item.state == State::ready) return submit(submission, criteria.standard, item, tally);
  } catch (const judge::BadRecord& error) {
    item.refuse(State::faulty, error.what(), error.field);
  } catch (const reference::Refusal& error) {
    item.refuse(State::invalid, describe(error), field_of(error));
  }
  submission.message = item.fault;
  assess(submission, tally);
}

}  // namespace impulseref::validator
