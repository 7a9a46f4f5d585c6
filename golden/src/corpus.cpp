#include "impulseref/golden/corpus.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <unordered_map>

#include "corpus_files.hpp"

namespace impulseref::golden {
namespace {

// We wrote the files, and a test holds them to this layout, so plain searches find their fields.
constexpr std::string_view before_id = R"({"id":")";
constexpr std::string_view before_want = R"(,"want":)";
constexpr std::string_view before_tags = R"("tags":[)";

// Empty if the edition adds no case to the operation.
std::string_view text_of(Op op, int edition) {
  static constexpr std::array<char, corpus_padding> padding{};
  const auto found =
      std::find_if(corpus_files.begin(), corpus_files.end(),
                   [name = corpus_file(op, edition)](const CorpusFile& file) { return file.name == name; });
  if (found == corpus_files.end()) return {padding.data(), 0};
  return found->padded.substr(0, found->padded.size() - corpus_padding);
}

// By operation, and within each by edition.
const std::vector<Entry>& all_entries() {
  static const std::vector<Entry> all = [] {
    std::vector<Entry> entries;
    for (const Op op : all_ops) {
      for (int edition = first_edition; edition <= latest_edition; ++edition) {
        for (std::string_view text = text_of(op, edition); !text.empty();) {
          const std::string_view line = text.substr(0, text.find('\n'));
          const std::string_view from_id = line.substr(before_id.size());
          entries.push_back({op, from_id.substr(0, from_id.find('"')), line, edition});
          text.remove_prefix(std::min(text.size(), line.size() + 1));
        }
      }
    }
    return entries;
  }();
  return all;
}

std::span<const Entry> entries_up_to(std::span<const Entry> entries, Op op, int edition) {
  const auto first =
      std::partition_point(entries.begin(), entries.end(), [&](const Entry& e) { return e.op < op; });
  return {first, std::partition_point(first, entries.end(),
                                      [&](const Entry& e) { return e.op == op && e.edition <= edition; })};
}

}  // namespace

std::string_view Entry::open_case() const { return line.substr(0, line.find(before_want)); }

std::vector<std::string_view> Entry::tags() const {
  std::vector<std::string_view> found;
  for (std::size_t at = line.rfind(before_tags) + before_tags.size(); line[at] == '"';) {
    const std::size_t end = line.find('"', at + 1);
    found.push_back(line.substr(at + 1, end - at - 1));
    at = end + 2;
  }
  return found;
}

bool Entry::has_tag(std::string_view tag) const {
  const std::vector<std::string_view> all = tags();
  return std::find(all.begin(), all.end(), tag) != all.end();
}

std::string corpus_file(Op op, int edition) {
  const std::string folder = edition == first_edition ? "" : "edition" + std::to_string(edition) + "/";
  return folder + std::string(name_of(op)) + ".jsonl";
}

std::string_view corpus_text(Op op) { return text_of(op, first_edition); }

std::span<const Entry> corpus() {
  static const std::vector<Entry> first = [] {
    std::vector<Entry> entries = all_entries();
    std::erase_if(entries, [](const Entry& entry) { return entry.edition != first_edition; });
    return entries;
  }();
  return first;
}

std::span<const Entry> corpus(Op op) { return corpus(op, first_edition); }

std::span<const Entry> corpus(Op op, int edition) {
  return entries_up_to(edition == first_edition ? corpus() : all_entries(), op, edition);
}

const Entry* find_entry(std::string_view id) {
  static const auto by_id = [] {
    std::unordered_map<std::string_view, const Entry*> map(all_entries().size());
    for (const Entry& entry : corpus()) map.emplace(entry.id, &entry);
    for (const Entry& entry : all_entries()) {
      if (entry.edition != first_edition) map.emplace(entry.id, &entry);
    }
    return map;
  }();
  const auto found = by_id.find(id);
  return found == by_id.end() ? nullptr : found->second;
}

}  // namespace impulseref::golden
