#include "expected.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <utility>

#include "../system/system.hpp"
#include "escape.hpp"
#include "files.hpp"
#include "impulseref/judge/records.hpp"
#include "impulseref/validator/output_file.hpp"

namespace impulseref::validator {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view blanks = " \t\r";

struct Comments {
  std::string above, beside;
};

// In byte order, as `LC_ALL=C sort` gives.
struct List {
  std::string head, tail;  // comments before the first id, and after the last
  ExpectedFailures failures;
  std::map<std::string, Comments> comments;  // for each id
};

struct Line {
  std::string id;
  std::optional<FailureMode> mode;
  std::string_view comment;
};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// An id in quotes is a JSON string. Throws judge::BadRecord.
Line split(std::string_view line) {
  if (line.front() != '"') {
    const std::size_t comment = std::min({line.find(" #"), line.find("\t#"), line.size()});
    return {std::string(trimmed(line.substr(0, comment))), std::nullopt, trimmed(line.substr(comment))};
  }
  std::size_t end = 1;
  while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
  const std::string_view rest = line.substr(std::min(end + 1, line.size()));
  const std::size_t comment = std::min(rest.find('#'), rest.size());
  const std::string_view word = trimmed(rest.substr(0, comment));
  const std::optional<FailureMode> mode = from_name<FailureMode>(word);
  if (!word.empty() && !mode) throw judge::BadRecord("", "text follows the closing quote");
  const std::string record = R"({"skip":"","id":)" + std::string(line.substr(0, end + 1)) + '}';
  return {judge::read_record(record).id, mode, rest.substr(comment)};
}

List read_list(const std::string& path) {
  const std::string content = read_text(path);
  List list;
  std::string_view text = content;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    if (line.empty() || line.front() == '#') {
      (list.failures.empty() ? list.head : list.tail).append(line) += '\n';
      continue;
    }
    try {
      const auto [id, mode, beside] = split(line);
      add_expected(list.failures, id, mode);
      Comments& comments = list.comments[id];
      comments.above += std::exchange(list.tail, {});
      if (!beside.empty()) comments.beside = "  " + std::string(beside);
    } catch (const judge::BadRecord&) {
      constexpr auto modes = names_of(FailureMode{});
      throw std::runtime_error(
          path + ':' + std::to_string(number) +
          ": an id in quotes must be one JSON string, followed at most by how it fails (" +
          joined({modes.begin(), modes.end()}, ", ") + ") and a comment");
    }
  }
  return list;
}

// What `--write-expected-failures /dev/stdout` leads to is not ours to read.
bool is_earlier_list(const std::string& path) {
  std::error_code error;
  return !path.starts_with("/dev/std") && !path.starts_with("/dev/fd/") && fs::is_regular_file(path, error);
}

std::string line_for(const std::string& id, std::optional<FailureMode> mode) {
  if (mode) return json_string(id) + ' ' + std::string(name_of(*mode));
  const bool plain = id.find_first_of(" #\"") == std::string::npos && printable(id, id.size()) == id;
  return plain ? id : json_string(id);
}

}  // namespace

bool allows(std::optional<FailureMode> listed, FailureMode mode) {
  return !listed || severity(mode) <= severity(*listed);
}

void add_expected(ExpectedFailures& failures, std::string id, std::optional<FailureMode> mode) {
  std::optional<FailureMode>& listed = failures.try_emplace(std::move(id), mode).first->second;
  if (!mode || !allows(listed, *mode)) listed = mode;
}

ExpectedFailures read_expected(const std::string& path) { return read_list(path).failures; }

ExpectedFailures read_expected_if_present(const std::string& path) {
  return is_earlier_list(path) ? read_expected(path) : ExpectedFailures{};
}

void update_expected(const std::string& path, ExpectedFailures failing,
                     const std::function<bool(const std::string&)>& keep) {
  // Lists are replaced, not rewritten, so the lock is on their folder.
  const FolderLock lock(path);
  List earlier = is_earlier_list(path) ? read_list(path) : List{};
  // A comment above an id often heads a whole family, so it outlives the id and moves down.
  std::string orphans;
  for (auto& [id, comments] : earlier.comments) {
    orphans += comments.above;
    if (keep(id)) failing.try_emplace(id, earlier.failures.at(id));
    if (failing.contains(id)) comments.above = std::exchange(orphans, {});
  }
  std::string text = earlier.head;
  if (text.empty() && earlier.failures.empty()) {
    text = "# Cases that are known to fail, and how, for impulseref --expected-failures. One case a line.\n";
  }
  for (const auto& [id, mode] : failing) {
    const Comments& comments = earlier.comments[id];
    text += comments.above + line_for(id, mode) + comments.beside + '\n';
  }
  write_whole(path, text + orphans + earlier.tail);
}

}  // namespace impulseref::validator
