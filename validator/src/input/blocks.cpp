#include "blocks.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "../console.hpp"
#include "../system/system.hpp"
#include "impulseref/validator/csv.hpp"

namespace impulseref::validator {
namespace {

// Small enough that a block and what is read from it stay in a core's cache.
constexpr std::size_t block_bytes = std::size_t{1} << 17U, block_pieces = 256;

bool may_be_hello(std::string_view text) {
  if (text.starts_with(R"({"op")") || text.starts_with(R"({"id")") || text.starts_with(R"({"in")"))
    return false;
  const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
  return has(R"("engine")") || has(R"("precision")") || has(R"("ops")");
}

std::optional<judge::Hello> hello_in(const Piece& piece) {
  if (piece.type != Piece::Type::json || !may_be_hello(piece.text)) return std::nullopt;
  try {
    return judge::read_record(piece.text).hello;
  } catch (const judge::BadRecord&) {
    return std::nullopt;  // it is read again with the records, and reported in its turn
  }
}

}  // namespace

void Block::read(const Piece& piece, judge::Record& record, const judge::Reading& reading) const {
  if (piece.type == Piece::Type::json) return judge::read_record(piece.text, record, reading);
  record = {};
  if (piece.type != Piece::Type::row) throw judge::BadRecord("", std::string(piece.text));
  judge::read_record(columns->to_json(piece.text), record, reading);
}

BlockReader::BlockReader(std::vector<std::string> files) : files_(std::move(files)) {
  if (files_.empty()) files_.emplace_back("-");
  for (const std::string& file : files_) {
    if (file == "-") continue;
    int error = why_unreadable(file);
    if (error == 0 && std::filesystem::is_directory(file)) error = EISDIR;
    if (error != 0) throw std::runtime_error("cannot read " + file + ": " + std::strerror(error));
  }
}

bool BlockReader::next(Block& block) {
  for (; file_index_ < files_.size(); ++file_index_) {
    if (!splitter_) splitter_.emplace(as_utf8(open_bytes(files_[file_index_])));
    if (fill(block)) return true;
    splitter_.reset();
    hello_.reset();
    first_stray_ = 0;
    found_any_ = false;
  }
  return false;
}

bool BlockReader::next_piece(Piece& piece) {
  if (held_) {
    piece = *std::exchange(held_, std::nullopt);
    return true;
  }
  while (splitter_ && splitter_->next(piece)) {
    if (piece.type == Piece::Type::stray && first_stray_ == 0) first_stray_ = piece.line;
    found_any_ = found_any_ || piece.type != Piece::Type::stray;
    if (first_stray_ != 0 && found_any_ && !std::exchange(warned_, true)) {
      warn("warning: " + place(files_[file_index_], first_stray_) +
           ": ignoring this line, and any others that are not records");
    }
    if (piece.type != Piece::Type::stray) return true;
  }
  if (first_stray_ == 0 || std::exchange(found_any_, true)) return false;
  warned_ = true;
  piece = {Piece::Type::unreadable,
           "no records here: expected JSON objects, or CSV with a header such as id,out.mass,out.inertia",
           first_stray_};
  return true;
}

bool BlockReader::fill(Block& block) {
  block.file = files_[file_index_];
  block.file_index = file_index_;
  block.hello = hello_;
  block.position = position_;
  block.pieces.clear();
  block.text.clear();
  block.text.reserve(block_bytes);
  for (Piece piece; block.pieces.size() < block_pieces && next_piece(piece);) {
    const std::shared_ptr<const CsvColumns>& columns = splitter_.value().columns();
    std::optional<judge::Hello> hello = hello_in(piece);
    if (block.pieces.empty()) {
      block.columns = columns;
      misnamed_columns_.check(block.file, columns);
      if (hello) {
        block.hello = hello_ = std::make_shared<const judge::Hello>(std::move(*hello));
        return true;
      }
    } else if (block.text.size() + piece.text.size() > block_bytes || block.columns != columns || hello) {
      held_ = piece;
      break;
    }
    // Only the first piece can outgrow what was reserved, so no earlier one moves.
    block.text += piece.text;
    piece.text = std::string_view(block.text).substr(block.text.size() - piece.text.size());
    block.pieces.push_back(piece);
  }
  position_ += block.pieces.size();
  return !block.pieces.empty();
}

}  // namespace impulseref::validator
