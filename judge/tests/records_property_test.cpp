// Properties of the readers, over records of every operation.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <regex>

#include "../src/records/stencil_tree.hpp"
#include "impulseref/judge/records.hpp"

namespace impulseref::judge {
namespace {

std::size_t below(std::size_t bound) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bound));
}

// Any finite double, or a plain one.
double any_number() {
  if (below(4) != 0) return static_cast<double>(below(2001)) / 7 - 100;
  const auto x =
      std::bit_cast<double>(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  return std::isfinite(x) ? x : -0.0;
}

// Gives every field that records have some value, valid or not: reading does not validate.
template <class X>
void scramble(X& x, int depth = 0) {
  if constexpr (HasFields<X>) {
    std::apply([&](const auto&... f) { ((f.name.empty() ? void() : scramble(x.*f.member, depth)), ...); },
               Fields<X>::list);
  } else if constexpr (is_a<X, std::variant>) {
    [&]<std::size_t... i>(std::size_t chosen, std::index_sequence<i...>) {
      ((chosen == i ? scramble(x.template emplace<i>(), depth) : void()), ...);
    }
    (below(std::variant_size_v<X>), std::make_index_sequence<std::variant_size_v<X>>());
  } else if constexpr (is_a<X, AnyShape3>) {
    typename X::Types held;
    scramble(held, depth);
    std::visit([&](const auto& shape) { x = shape; }, held);
  } else if constexpr (is_a<X, std::optional>) {
    if (below(2) == 0) scramble(x.emplace(), depth);
  } else if constexpr (is_a<X, std::vector> || std::is_same_v<X, Triangle>) {
    if constexpr (is_a<X, std::vector>) x.resize(depth < 2 ? 1 + below(3) : 0);
    for (auto& element : x) scramble(element, depth + 1);
  } else if constexpr (std::is_enum_v<X>) {
    x = static_cast<X>(below(names_of(X{}).size()));
  } else if constexpr (std::is_integral_v<X>) {
    x = static_cast<X>(below(100));
  } else {
    for_each_component(x, [](double& number, const Path&) { number = any_number(); });
  }
}

template <class In = Input>
Record any_record() {
  In in;
  scramble(in);
  Record record;
  record.in = in;
  const Layout& layout = layout_of(*record.in);
  record.out.values.resize(layout.numbers);
  for (const Quantity& quantity : layout.quantities) {
    record.out.given.push_back(below(5) != 0 ? 1 : 0);
    for (std::size_t c = 0; record.out.given.back() != 0 && c < quantity.count; ++c)
      record.out.values[quantity.offset + c] =
          quantity.kind == Kind::flag ? static_cast<double>(below(2)) : any_number();
  }
  record.id = *rc::gen::element<std::string>("", "hit-1", "12", "caf\xc3\xa9", "a\"b\\\n}");
  return record;
}

std::string text_of(const Record& record) { return write_logged(record.id, record.in.value(), record.out); }

// What a reading gave, as text.
template <class Read>
std::string outcome_of(const Read& read) {
  Record record;
  try {
    read(record);
  } catch (const BadRecord& error) {
    return error.what();
  }
  return record.in && record.reply == Record::Reply::out ? text_of(record) + record.ignored
                                                         : "another kind of record";
}

std::string mutated(std::string text) {
  const auto junk = *rc::gen::element<std::string>("", "7", "-", ".", "e", "e99999", "\"", "\\", "{", "}",
                                                   "]", ",", ":", " ", "nan", "\xff", "x");
  return text.replace(below(text.size()), below(3), junk);
}

RC_GTEST_PROP(RecordProperties, WhatIsWrittenIsReadBack, ()) {
  const Record record = any_record();
  const Record back = read_record(text_of(record));
  RC_ASSERT(back.id == record.id);
  RC_ASSERT(back.in == record.in);
  RC_ASSERT(back.out.values == record.out.values);
  RC_ASSERT(back.out.given == record.out.given);
  RC_ASSERT(read_output(write_output(*record.in, record.out), *record.in).values == record.out.values);
}

RC_GTEST_PROP(RecordProperties, SpacesAndQuotedNumbersChangeNothing, ()) {
  Record record = any_record();
  record.id.clear();
  const std::string text = text_of(record);
  const std::string quoted = std::regex_replace(text, std::regex(R"(([:,\[])(-?\d[^,\]}]*))"), "$1\"$2\"");
  const std::string spaced =
      std::regex_replace(below(2) == 0 ? text : quoted, std::regex(R"([:,\[\]{}])"), " $&\r\n\t");
  RC_ASSERT(text_of(read_record(spaced)) == text);
}

RC_GTEST_PROP(RecordProperties, EveryPrefixIsCalledTruncated, ()) {
  Record record = any_record();
  record.id = "hit";
  const std::string text = text_of(record);
  const std::string prefix = text.substr(0, 1 + below(text.size() - 1));
  RC_ASSERT(outcome_of([&](Record& into) { read_record(prefix, into); }).find("truncated") !=
            std::string::npos);
}

RC_GTEST_PROP(RecordProperties, DamageIsRefusedOrGivesARecordThatReadsBack, ()) {
  const std::string text = text_of(any_record());
  for (int i = 0; i < 20; ++i) {
    Record record;
    try {
      read_record(mutated(text), record, {.keep_members = true});
    } catch (const BadRecord& error) {
      RC_ASSERT(!error.cause.empty());
      continue;
    }
    if (record.in) RC_ASSERT(read_case(write_case(record.id, *record.in)).in == *record.in);
  }
}

RC_GTEST_PROP(RecordProperties, StencilsReadAsTheFullReaderDoesOrNotAtAll, ()) {
  const std::string extra =
      *rc::gen::element<std::string>("", R"("frame":3,"time":"0.5",)", R"("pair":{"id":4},)");
  const auto logged = [&](Record& record) {
    for_each_number(*record.in, [](double& x, Role, const Path&) {
      x = x == 0 ? 0 : static_cast<double>(1 + below(below(2) == 0 ? 999 : 2)) / 3;
    });
    for_each_part<Mesh>(*record.in, [](Mesh<double>& mesh, const Path&) { scramble(mesh.triangles.at(0)); });
    for_each_part<Touch>(*record.in, [](Touch<double>& touch, const Path&) { scramble(touch.b); });
    return text_of(record).insert(1, extra);
  };
  records::StencilTree stencils;
  std::vector<Record> forms;
  for (int i = 0; i < 7; ++i) {
    // Forms of one operation begin alike.
    Record record = i < 3 ? any_record<Impulse3d<double>>() : any_record();
    record.id = below(2) == 0 ? "" : "hit-1";
    bool has_triangles = true;
    for_each_part<Mesh>(*record.in,
                        [&](const auto& mesh, const Path&) { has_triangles &= !mesh.triangles.empty(); });
    if (!is_judged_by_rounding(op_of(*record.in)) || !has_triangles || logged(record).size() > 3000) continue;
    std::unique_ptr<records::Stencil> stencil = records::Stencil::cut_from(logged(record));
    RC_ASSERT(stencil != nullptr);
    stencils.add(std::move(stencil));
    forms.push_back(std::move(record));
  }

  const int bits = below(2) == 0 ? 24 : 53;
  for (Record& record : forms) {
    if (!record.id.empty()) record.id = "another";
    for (int i = 0; i < 20; ++i) {
      const std::string text = i == 0 ? logged(record) : mutated(logged(record));
      bool fits = false;
      const std::string fast = outcome_of([&](Record& into) { fits = stencils.read(text, bits, into); });
      RC_ASSERT(fits || i != 0);
      if (fits)
        RC_ASSERT(fast ==
                  outcome_of([&](Record& into) { records::read_in_full(text, into, {.bits = bits}); }));
    }
  }
}

TEST(Stencil, IsNotCutWhereANumberIsACountOrAFlag) {
  const std::string cast = R"({"op":"cast2d","in":{"a":{"type":"circle","center":[0,0],"radius":1},)"
                           R"("b":{"type":"circle","center":[3,0],"radius":1},"translation":[-4,0]},"out":)";
  EXPECT_NE(records::Stencil::cut_from(cast + R"({"hit":true,"fraction":0.25}})"), nullptr);
  EXPECT_EQ(records::Stencil::cut_from(cast + R"({"hit":1,"fraction":0.25}})"), nullptr);
  const Input scene = Motion2d<double>{};
  const Output nothing{std::vector<double>(layout_of(scene).numbers),
                       {},
                       std::vector<std::uint8_t>(layout_of(scene).quantities.size())};
  const std::string text = write_logged("", scene, nothing);
  ASSERT_TRUE(read_record(text).in.has_value());
  EXPECT_EQ(records::Stencil::cut_from(text), nullptr);
}

}  // namespace
}  // namespace impulseref::judge
