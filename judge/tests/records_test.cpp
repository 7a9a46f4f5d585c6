#include "impulseref/judge/records.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

namespace impulseref::judge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string disc(const std::string& radius, const std::string& rest = "") {
  return R"({"op":"mass2d","in":{"shape":{"type":"circle","center":[0,0],"radius":)" + radius +
         R"(},"density":1})" + rest + "}";
}

double radius_in(const std::string& spelling, int bits = 53) {
  const Input in = read_record(disc(spelling), {.bits = bits}).in.value();
  return std::get<Circle<double>>(std::get<Mass2d<double>>(in).shape).radius;
}

Output out_of(const std::string& out, int bits = 53) {
  return read_record(disc("1", R"(,"out":)" + out), {.bits = bits}).out;
}

BadRecord fault_of(const std::string& text, int bits = 53) {
  try {
    read_record(text, {.bits = bits});
  } catch (const BadRecord& error) {
    return error;
  }
  return {"", "was read"};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Records, ReadsEverySpellingOfANumber) {
  for (const char* spelling :
       {"1.5", "15e-1", "0.15E+1", "+1.5", "01.50", "\"1.5\"", "\" 1.5 \"", "0x1.8p0", "\"0X1.8P+0\"",
        "1.5D0", "1.500000000000000000000000000000000000001", "1.5 "}) {
    EXPECT_EQ(radius_in(spelling), 1.5) << spelling;
  }
  EXPECT_EQ(radius_in(".5"), 0.5);
  EXPECT_EQ(radius_in("5e-324"), std::numeric_limits<double>::denorm_min());
  EXPECT_EQ(radius_in("1e-400"), 0);
  EXPECT_EQ(radius_in("100000000000000000000000"), 1e23);
}

TEST(Records, ReadsANumberAsStrtodDoes) {
  for (const char* text :
       {"+0x1p-1074", "-0x1.8p-1074", "0x1p-1075", "0x1.1p-1075", "0x1p1024", "-0x.8", "0x10", "2.4e-324",
        "2.5e-324", "-1e-400", "-1e400", "1.797693134862315807e308", "+inf", "5.", "-0"}) {
    const double got = read_number(text).value(), want = std::strtod(text, nullptr);
    EXPECT_TRUE(got == want && std::signbit(got) == std::signbit(want)) << text;
  }
  for (const char* text :
       {"", "+", "--1", "+-1", "-+1", "0x", "0x-1", "0xinf", "0x1p", "0x1p+-1", "1e", "1/2", "1,5"})
    EXPECT_FALSE(read_number(text)) << text;
}

TEST(Records, RoundsInputsToBinary32Once) {
  EXPECT_EQ(radius_in("0.1", 24), 0.1F);
  // Just above the middle of two floats, by less than a double can hold.
  EXPECT_EQ(radius_in("1.00000005960464477539062500001", 24), 1 + 0x1p-23);
  EXPECT_THAT(fault_of(disc("1e39"), 24).what(),
              HasSubstr("in.shape.radius: must be within the range of binary32"));
}

TEST(Records, ReadsOutputsThatAreNotFinite) {
  for (const std::string nan :
       {"null", "NaN", "nan", "-nan", "\"NaN\"", "-nan(ind)", "-1.#IND00", "1.#QNAN"}) {
    EXPECT_TRUE(std::isnan(out_of(R"({"mass":)" + nan + "}").values[0])) << nan;
  }
  for (const std::string infinity : {"inf", "-inf", "Infinity", "\"-Infinity\"", "INF", "1e999", "1.#INF"}) {
    EXPECT_TRUE(std::isinf(out_of(R"({"mass":)" + infinity + "}").values[0])) << infinity;
  }
  const Output whole = out_of(R"({"centroid":null})");
  EXPECT_THAT(whole.given, ElementsAre(0, 1, 0, 0));
  EXPECT_TRUE(std::isnan(whole.values[1]) && std::isnan(whole.values[2]));
}

TEST(Records, KeepsAllDigitsOfOutputsAbove53Bits) {
  const std::string out = R"({"mass":"3.14159265358979323846264338327950288","inertia":0.1})";
  EXPECT_TRUE(out_of(out).exact.empty());
  const Output wide = out_of(out, 113);
  EXPECT_EQ(wide.exact.at(0).decimal(40), "3.14159265358979323846264338327950288");
  EXPECT_EQ(wide.exact.at(3).fraction(), "1/10");
}

TEST(Records, TakesMembersInAnyOrderAndSpelling) {
  const Record record = read_record(
      R"( {"out":{"mass":3,"area":1},"in":{"density":1,"shape":{"radius":1,"center":[0,0],"typ\u0065":"circle"}},"error":null,"skip":false,"id":7,"op":"mass2d"} )");
  EXPECT_EQ(record.in, read_record(disc("1")).in);
  EXPECT_EQ(record.id, "7");
  EXPECT_EQ(record.reply, Record::Reply::out);
  EXPECT_EQ(record.out.values[0], 3);
  EXPECT_EQ(record.ignored, "out.area");
}

TEST(Records, AnErrorOutranksAnOutput) {
  EXPECT_EQ(read_record(R"({"id":"x","error":"boom","out":{"mass":1}})").reply, Record::Reply::error);
  EXPECT_EQ(read_record(R"({"id":"x","out":{"mass":1},"error":"boom","skip":"no"})").why, "boom");
}

TEST(Records, KeepsMembersAsStrictJson) {
  const Record record =
      read_record(R"({"id":"a\"b", "frame": [1, NaN, {"x": true}], "out":{}})", {.keep_members = true});
  ASSERT_EQ(record.members.size(), 2U);
  EXPECT_EQ(record.id, "a\"b");
  EXPECT_EQ(record.members[1].key + record.members[1].value, R"("frame"[1,"NaN",{"x":true}])");
}

TEST(Records, NamesTheFieldAndTheCause) {
  const std::string good = disc("1");
  const std::vector<std::pair<std::string, std::string>> faults{
      {replaced(good, "radius", "raduis"),
       R"(in.shape.raduis: unknown key "raduis"; did you mean "radius"?)"},
      {replaced(good, "density", "mass"), "in.mass: mass2d has no mass. Its keys are shape, density"},
      {replaced(good, "radius", "Half width"),
       R"(in.shape.Half width: circle has no "Half width". Its keys are center, radius)"},
      {replaced(good, "circle", "sphere"),
       R"(in.shape.type: unknown shape "sphere". Choose from circle, capsule, polygon, compound)"},
      {replaced(good, R"(,"density":1)", ""), "in.density: is missing"},
      {replaced(good, "circle", "Circel"),
       R"(in.shape.type: unknown shape "Circel"; did you mean "circle"? Choose from circle, capsule, polygon, compound)"},
      {replaced(good, R"("type":"circle",)", ""), "in.shape.type: is missing"},
      {replaced(good, "mass2d", "mass2"), R"(op: unknown operation "mass2"; did you mean "mass2d"?)"},
      {replaced(good, R"("op":"mass2d",)", ""), "op: is missing"},
      {replaced(good, "[0,0]", "[0,0,0]"), "in.shape.center: must have 2 elements, not 3"},
      {replaced(good, "[0,0]", "[0,\"x\"]"), R"(in.shape.center.1: must be a number, not "x")"},
      {replaced(good, "[0,0]", "{}"), "in.shape.center: must be a list, not an object"},
      {disc("NaN"), "in.shape.radius: must be a finite number, not NaN"},
      {disc(R"(1,"radius":2)"), "in.shape.radius: is given twice"},
      {disc("1", R"(,"out":{"mass":[1]})"), "out.mass: must be a number, not a list"},
      {disc("1", R"(,"out":{"mass":1,"mass":2})"), "out.mass: is given twice"},
      {R"({"engine":"x","precision":"half"})",
       R"(precision: must be "f32", "f64" or a number of bits from 8 to 1024, not "half")"},
  };
  for (const auto& [text, message] : faults) {
    EXPECT_THAT(fault_of(text).what(), testing::StartsWith(message));
    EXPECT_FALSE(fault_of(text).syntax) << text;
  }
}

TEST(Records, TellsTextThatIsNotJson) {
  const std::string good = disc("1");
  for (const std::string& text :
       {good + "}", good + good, good + " x", disc("1,"), disc(""), disc("1 2"), disc("1", R"(,"x":[1}])"),
        disc("1", R"(,"x":tru)"), disc("1", R"(,"out":{"x":[1,,2]})"), std::string("[1]"), std::string()}) {
    EXPECT_TRUE(fault_of(text).syntax) << text;
  }
  EXPECT_THAT(fault_of(disc("1, ")).what(), HasSubstr("comma before a closing brace"));
  EXPECT_THAT(fault_of("{'id': 'x'}").what(), HasSubstr("json.dumps"));
}

TEST(Records, GivesTheIdOfABrokenRecord) {
  for (const char* text : {R"({"id":"seven","out":{"ma)", R"({"op":"none","id":"seven"})"}) {
    Record record;
    EXPECT_THROW(read_record(text, record), BadRecord);
    EXPECT_EQ(record.id, "seven");
  }
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Records, RefusesWhatIsPastALimitAndNoLess) {
  const auto polygon = [](std::size_t count) {
    return R"({"op":"mass2d","in":{"density":1,"shape":{"type":"polygon","vertices":[)" +
           repeated("[0,0],", count - 1) + "[0,0]]}}}";
  };
  const auto nested = [](std::size_t depth) {
    return R"({"op":"mass2d","in":{"density":1,"shape":)" +
           repeated(R"({"type":"compound","parts":[)", depth) + repeated("]}", depth) + "}}";
  };
  const auto deep = [](std::size_t depth) {
    return disc("1", ",\"x\":" + repeated("[", depth) + repeated("]", depth));
  };
  const auto digits = [](std::size_t count) { return disc("1." + repeated("0", count - 2)); };
  for (const std::string& text : {polygon(limits::polygon_vertices), nested(30), deep(limits::nesting - 1),
                                  digits(limits::digits), disc("1e-10000")}) {
    EXPECT_STREQ(fault_of(text).what(), "was read");
  }
  for (const std::string& text :
       {polygon(limits::polygon_vertices + 1), nested(100000), deep(limits::nesting), deep(100000),
        digits(limits::digits + 1), disc("1e-10001"), disc("1e-99999999999999999999999")}) {
    EXPECT_THAT(fault_of(text).what(), HasSubstr("the limit of")) << text.substr(0, 100);
  }
}

TEST(Records, AHelloGoesThereAndBack) {
  const Hello hello =
      read_record(
          R"({"engine":"e","version":2.4,"precision":"f32","ops":["mass3d","raycast"],"settings":{"n": 8}})")
          .hello.value();
  EXPECT_EQ(write_hello(hello),
            R"({"engine":"e","version":"2.4","precision":"f32","ops":["mass3d"],"settings":{"n":8}})");
  EXPECT_FALSE(read_record(disc("1", R"(,"engine":"e")")).hello);
}

TEST(Records, AGoldenCaseGoesThereAndBack) {
  const Golden golden{
      "mass2d/x/1",
      read_case(disc("1")).in,
      {{"4", "0", "0", "1", "0.25"},
       {4, 2, 1, 0.25},
       {16, 0, reference::magnitude_is_narrow ? 1e300L : approx(Real::parse("1e400").value()), 1.5}},
      {"a", "b"}};
  const std::string text = write_golden(golden);
  EXPECT_THAT(text,
              HasSubstr(R"("want":{"mass":"4","centroid":["0","0"],"inertia":"1"},"scale":{"mass":16,)"));
  const Golden back = read_golden(text);
  EXPECT_EQ(back.in, golden.in);
  EXPECT_EQ(back.known.want, golden.known.want);
  EXPECT_EQ(back.known.scale, golden.known.scale);
  EXPECT_EQ(back.known.natural, golden.known.natural);
  EXPECT_EQ(back.tags, golden.tags);
}

}  // namespace
}  // namespace impulseref::judge
