// Records from text: the top-level members.
#include <algorithm>
#include <utility>

#include "members.hpp"
#include "numbers.hpp"
#include "stencil_tree.hpp"

namespace impulseref::judge {
namespace {

using namespace records;
using Reply = Record::Reply;

// Runs `read` on the text. If it is not JSON, that is the fault to report, whatever `read` met first.
template <class Read>
void parse(std::string_view text, const Read& read) {
  try {
    json::document document = open(text);
    read(document);
  } catch (const BadRecord&) {
    check_syntax(text);
    throw;
  } catch (const simdjson::simdjson_error& error) {
    check_syntax(text);
    throw BadRecord("", error.what());
  }
}

template <class Visit>
void for_each_member(json::document& document, const Visit& visit) {
  document.rewind();
  for (json::field member : document.get_object()) visit(Key(member), member.value());
  expect_end(document);
}

std::string text_or_json(json::value& value, const Path& path) {
  return value.raw_json_token().starts_with('"') ? std::string(text_at(value, path)) : copy_of(value);
}

// Members come in any order, but `in` needs `op`, and `out` needs `in`: what comes early waits for another
// pass.
class RecordReader {
 public:
  RecordReader(Record& record, const Reading& reading) : record_(record), reading_(reading) {}

  void read(json::document& document) {
    for_each_member(document, [&](Key key, json::value& value) { read_member(key, value); });
    if (in_waits_) {
      if (!op_) refuse(Path{nullptr, "op"}, "is missing");
      revisit(document, "in", [&](json::value& value) { read_in(value, *op_); });
    }
    if (out_waits_) revisit(document, "out", [&](json::value& value) { read_reply(value); });
    if (seen_ == 0 && greets_) read_hello(document);
    if (reading_.keep_members && !record_.hello) keep_members(document);
  }

 private:
  enum Known : unsigned { id = 1, op = 2, in = 4, out = 8, skip = 16, error = 32 };

  template <class Read>
  static void revisit(json::document& document, std::string_view name, const Read& read) {
    for_each_member(document, [&](Key key, json::value& value) {
      if (key.is(name) && !is_null(value)) read(value);
    });
  }

  // A member that is null is absent.
  bool takes(Key key, json::value& value, std::string_view name, Known member) {
    if (!key.is(name) || is_null(value)) return false;
    if ((seen_ & member) != 0) refuse(Path{nullptr, name}, "is given twice");
    seen_ |= member;
    return true;
  }

  void read_member(Key key, json::value& value) {
    if (takes(key, value, "id", id)) {
      record_.id = text_at(value, Path{nullptr, "id"});
    } else if (takes(key, value, "op", op)) {
      op_ = choice_at<Op>(value, Path{nullptr, "op"}, "operation");
    } else if (takes(key, value, "in", in)) {
      in_waits_ = !op_;
      if (op_) read_in(value, *op_);
    } else if (takes(key, value, "out", out)) {
      if (record_.reply == Reply::none) record_.reply = Reply::out;
      out_waits_ = !record_.in;
      if (record_.in) read_reply(value);
    } else if (takes(key, value, "skip", skip)) {
      read_excuse(value, Reply::skip);
    } else if (takes(key, value, "error", error)) {
      read_excuse(value, Reply::error);
    } else {
      greets_ = greets_ || key.is("engine") || key.is("precision") || key.is("ops") || key.is("edition");
      copy_of(value);
    }
  }

  void read_in(json::value& value, Op operation) {
    read_input(value, operation, reading_.bits, record_.in.emplace());
  }

  void read_reply(json::value& value) {
    if (record_.in)
      return read_out(value, layout_of(*record_.in), reading_.bits, record_.out, record_.ignored);
    record_.out_text = copy_of(value);
  }

  // Loggers that write every field of a struct give `"skip":false` or `"error":""` beside an `out`. A real
  // error outranks a skip, and both outrank an `out`.
  void read_excuse(json::value& value, Reply reply) {
    std::string why = text_or_json(value, Path{nullptr, reply == Reply::skip ? "skip" : "error"});
    if (why.empty() || why == "false" || reply < record_.reply) return;
    record_.reply = reply;
    record_.why = std::move(why);
  }

  void read_hello(json::document& document) {
    Hello hello;
    for_each_member(document, [&](Key key, json::value& value) {
      const Path path{nullptr, key.text()};
      if (is_null(value)) return;
      if (key.is("engine")) hello.engine = text_or_json(value, path);
      if (key.is("version")) hello.version = text_or_json(value, path);
      if (key.is("settings")) hello.settings = copy_of(value);
      if (key.is("precision")) {
        hello.bits = precision_bits(text_at(value, path));
        if (!hello.bits) refuse_value(value, path, R"("f32", "f64" or a number of bits from 8 to 1024)");
      }
      // An engine may have an edition of its own, such as "pro".
      if (key.is("edition") && is_json_number(copy_of(value))) {
        const double asked = number_at(value, path);
        hello.edition = static_cast<int>(std::clamp<double>(asked, first_edition, latest_edition));
      }
      if (!key.is("ops")) return;
      std::vector<Op>& ops = hello.ops.emplace();
      for (json::value name : array_at(value, path)) {
        if (const std::optional<Op> known = from_name<Op>(text_at(name, path))) ops.push_back(*known);
      }
    });
    record_.hello = std::move(hello);
  }

  void keep_members(json::document& document) {
    for_each_member(document, [&](Key key, json::value& value) {
      if (key.is("out") || key.is("skip") || key.is("error")) return;
      record_.members.push_back({'"' + std::string(key.text()) + '"', copy_of(value)});
    });
  }

  Record& record_;
  const Reading& reading_;
  std::optional<Op> op_;
  unsigned seen_ = 0;
  bool in_waits_ = false, out_waits_ = false, greets_ = false;
};

// The id of a record that could not be read, wherever it stands; also of one that is cut off after it.
std::string salvage_id(std::string_view text) {
  const auto find_in = [](std::string_view candidate) {
    json::document document = open(candidate);
    json::value value = document.get_object().find_field_unordered("id");
    return std::string(text_at(value, {}));
  };
  for (const std::string& candidate :
       {std::string(text), std::string(text.substr(0, text.find(','))) + '}'}) {
    try {
      return find_in(candidate);
    } catch (const std::exception&) {
      continue;
    }
  }
  return {};
}

Input& input_of(Record& record) {
  if (!record.in) throw BadRecord("in", "is missing");
  return *record.in;
}

// All but the input, whose storage a stencil may use again.
void clear(Record& record) {
  record.hello.reset();
  record.reply = Reply::none;
  record.members.clear();
  for (std::string* part : {&record.id, &record.out_text, &record.why, &record.ignored}) part->clear();
}

}  // namespace

void records::read_in_full(std::string_view text, Record& record, const Reading& reading) {
  clear(record);
  record.in.reset();
  try {
    parse(text, [&](json::document& document) { RecordReader(record, reading).read(document); });
  } catch (const BadRecord&) {
    if (record.id.empty()) record.id = salvage_id(text);
    throw;
  }
}

void read_record(std::string_view text, Record& record, const Reading& reading) {
  if (reading.bits > 53 || reading.keep_members) return read_in_full(text, record, reading);
  thread_local StencilTree stencils;
  clear(record);
  if (stencils.read(text, reading.bits, record)) return;
  read_in_full(text, record, reading);
  if (record.in && record.reply == Reply::out) stencils.learn(text);
}

Record read_record(std::string_view text, const Reading& reading) {
  Record record;
  read_record(text, record, reading);
  return record;
}

Case read_case(std::string_view text) {
  Record record = read_record(text);
  return {std::move(record.id), std::move(input_of(record))};
}

Golden read_golden(std::string_view text) {
  Golden golden;
  parse(text, [&](json::document& document) {
    std::optional<Op> op;
    for_each_member(document, [&](Key key, json::value& value) {
      const Path path{nullptr, key.text()};
      if (key.is("id")) golden.id = text_at(value, path);
      if (key.is("op")) op = choice_at<Op>(value, path, "operation");
    });
    if (!op) throw BadRecord("op", "is missing");
    document.rewind();
    json::value in;
    if (document.find_field("in").get(in) != simdjson::SUCCESS) throw BadRecord("in", "is missing");
    read_input(in, *op, 53, golden.in);
    const Layout& layout = layout_of(golden.in);
    for_each_member(document, [&](Key key, json::value& value) {
      const Path path{nullptr, key.text()};
      if (key.is("want")) golden.known.want = read_want(value, layout);
      if (key.is("scale")) golden.known.scale = read_magnitudes(value, layout, path);
      if (key.is("natural")) golden.known.natural = read_magnitudes(value, layout, path);
      if (!key.is("tags")) return;
      for (json::value tag : array_at(value, path)) golden.tags.emplace_back(text_at(tag, path));
    });
  });
  if (golden.known.want.empty()) throw BadRecord("want", "is missing");
  if (golden.known.scale.empty()) throw BadRecord("scale", "is missing");
  if (golden.known.natural.empty()) throw BadRecord("natural", "is missing");
  return golden;
}

Output read_output(std::string_view out_text, const Input& in, int bits, std::string* ignored) {
  Output out;
  std::string unknown;
  parse(R"({"out":)" + std::string(out_text) + '}', [&](json::document& document) {
    for_each_member(document,
                    [&](Key, json::value& value) { read_out(value, layout_of(in), bits, out, unknown); });
  });
  if (ignored != nullptr) *ignored = std::move(unknown);
  return out;
}

}  // namespace impulseref::judge
