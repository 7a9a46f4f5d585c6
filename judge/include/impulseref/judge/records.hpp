// Records to and from text: one JSON object each. docs/format.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "impulseref/judge/verdict.hpp"

namespace impulseref::judge {

// What a record may not exceed.
namespace limits {
inline constexpr std::size_t record_bytes = std::size_t{64} << 20;
inline constexpr std::size_t nesting = 64;  // of objects and arrays
inline constexpr std::size_t polygon_vertices = 10'000;
inline constexpr std::size_t hull_vertices = 10'000;
inline constexpr std::size_t mesh_elements = 1'000'000;  // vertices, and triangles
inline constexpr std::size_t compound_parts = 10'000;
inline constexpr std::size_t bodies = 1'000;  // and contacts: the reference's matrices are dense
inline constexpr std::size_t digits = 2'000;  // characters of one number
inline constexpr long exponent = 10'000;      // of one number, as written
}  // namespace limits

// Text that is not a record, or a record with a missing, unknown or ill-formed field.
struct BadRecord : std::runtime_error {
  std::string field, cause;  // `field` is a path such as "in.a.mass"; empty if the whole record is at fault
  bool syntax = false;       // the text is not JSON at all
  BadRecord(const std::string& where, const std::string& why)
      : std::runtime_error(where.empty() ? why : where + ": " + why), field(where), cause(why) {}
};

struct Hello {
  std::string engine, version;
  std::optional<int> bits;             // from "precision"
  std::optional<std::vector<Op>> ops;  // names that we do not know are left out
  std::string settings;                // a JSON object, or empty
  int edition = first_edition;         // a later one than we know counts as our latest
};

struct Case {
  std::string id;
  Input in;
};

struct Golden {
  std::string id;
  Input in;
  Known known;
  std::vector<std::string> tags;
};

// A member of a record. Both are strict JSON text: the key has its quotes.
struct Member {
  std::string key, value;
};

// Any record: a case has `in`; a result has `id` and a reply; a logged record has `in` and a reply.
struct Record {
  enum class Reply : std::uint8_t { none, out, skip, error };

  std::optional<Hello> hello;  // if set, nothing else is
  std::string id;              // empty if it has none; a number's text if it is a number
  std::optional<Input> in;     // read, but not yet validated
  Reply reply = Reply::none;
  Output out;                   // if there is an `in` too; else see read_output()
  std::string out_text;         // the JSON of `out`, only if there is no `in`
  std::string why;              // of a skip or an error
  std::string ignored;          // the first key of `out` that is no output, as a path
  std::vector<Member> members;  // all but the reply, in order, if Reading::keep_members
};

struct Reading {
  // The engine's precision. At 24 bits inputs are rounded to binary32; above 53, Output::exact is filled.
  int bits = 53;
  bool keep_members = false;
};

// Reads one record into `record`, whose storage it reuses. Accepts NaN, inf, hex floats and numbers as
// strings. Throws BadRecord, leaving `record.id` set if it could be read. Like all here, safe on many
// threads.
void read_record(std::string_view text, Record& record, const Reading& reading = {});
Record read_record(std::string_view text, const Reading& reading = {});

// These throw BadRecord. A case needs `op` and `in`; a golden case also `want`, `scale` and `natural`.
Case read_case(std::string_view text);
Golden read_golden(std::string_view text);
// The `out` of a result, once its case is known. `ignored` is as in Record.
Output read_output(std::string_view out_text, const Input& in, int bits = 53, std::string* ignored = nullptr);

// A number as JSON, printf, Python or Fortran writes it, with NaN and the infinities; none for other text.
// Throws BadRecord beyond the limits.
std::optional<double> read_number(std::string_view text);

// "f32" is 24, "f64" is 53, and a number stands for itself; none if it is out of range or anything else.
std::optional<int> precision_bits(std::string_view name);
std::string precision_name(int bits);

// Writers give JSON without a newline. Doubles are printed so that any parser reads them back exactly, and
// an empty id is left out.
std::string write_string(std::string_view text);
std::string write_input(const Input& in);
// The quantities given. Output::exact, if filled, is written as strings of `digits` digits.
std::string write_output(const Input& in, const Output& out, int digits = 40);
// Every quantity but `inertia_per_mass`, from decimals in the order of the layout.
std::string write_output(const Input& in, const std::vector<std::string>& decimals);

std::string write_case(std::string_view id, const Input& in, const std::vector<Member>& others = {});
std::string write_logged(std::string_view id, const Input& in, const Output& out, int digits = 40);
// `want` omits `inertia_per_mass`, which read_golden() derives. `scale` and `natural` are shaped as `want`,
// with one number of 6 digits for each quantity, `inertia_per_mass` too.
std::string write_golden(const Golden& golden);
std::string write_hello(const Hello& hello);

// The candidate that `word` is most likely a slip for; empty if there are none.
std::string_view nearest_name(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace impulseref::judge
