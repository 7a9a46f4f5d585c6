// The reference and the library against an independent oracle, whose answers are in golden/tests/oracle.
#include <gtest/gtest.h>
#include <simdjson.h>

#include <fstream>
#include <string>

#include "impulseref/judge/records.hpp"
#include "impulseref/judge/scalars.hpp"

namespace impulseref::judge {
namespace {

class Oracle : public testing::Test {
 protected:
  void SetUp() override {
    for (const std::string name : {"oracle.jsonl", "impacts3d.jsonl", "convex.jsonl"}) {
      const std::size_t before = lines.size();
      std::ifstream file(IMPULSEREF_SOURCE_DIR "/golden/tests/oracle/" + name);
      for (std::string line; std::getline(file, line);) lines.push_back(line);
      ASSERT_GT(lines.size(), before) << name;
    }
  }

  std::vector<std::string> lines;
};

TEST_F(Oracle, TheReferenceAgreesToThirtyEightDigits) {
  simdjson::dom::parser parser;
  for (const std::string& line : lines) {
    const Case c = read_case(line);
    reference::validate(c.in);
    const Output want = read_output(simdjson::minify(parser.parse(line)["want"]), c.in, 200);
    const auto stated = parser.parse(line)["within"].get_double();
    const Magnitude within = stated.error() == simdjson::SUCCESS ? stated.value_unsafe() : 0;
    const reference::Answer answer = reference::certify(c.in);
    const std::vector<Quantity>& quantities = layout_of(c.in).quantities;
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      if (want.given[q] == 0) continue;
      Magnitude size = 0, off = 0;
      for (std::size_t i = quantities[q].offset; i < quantities[q].offset + quantities[q].count; ++i) {
        size = std::max(size, std::abs(approx(want.exact[i])));
        off = std::max(off, std::abs(approx(want.exact[i] - answer.values[i])));
      }
      const bool is_cast = op_of(c.in) == Op::cast2d || op_of(c.in) == Op::cast3d;
      const Magnitude digits = is_cast && quantities[q].kind == Kind::normal ? 1e-29L : 1e-38L;
      EXPECT_LE(off, within + digits * (size > 0 ? size : answer.natural[q]))
          << c.id << " " << quantities[q].name;
    }
  }
}

// The oracle's normal is off by 1e-30 here. Across the capsule's axis, it is a ray against a circle.
TEST_F(Oracle, TheNormalOfACastIsThatOfTheClosedForm) {
  const auto line =
      std::ranges::find_if(lines, [](const std::string& l) { return read_case(l).id == "cast3d/oracle-4"; });
  const Input in = read_case(*line).in;
  const auto cast = convert<Real>(std::get<Cast3d<double>>(in));
  const Capsule3<Real> a = as_capsule(cast.a), b = as_capsule(cast.b);
  const Vec3<Real> axis = b.p1 - b.p0;
  const auto across = [&](const Vec3<Real>& v) { return v - dot(v, axis) / dot(axis, axis) * axis; };
  const Vec3<Real> p = across(b.p0 - a.p0), t = across(cast.translation);
  const Real r = a.radius + b.radius;
  const Real fraction =
      -(dot(p, t) + sqrt(dot(p, t) * dot(p, t) - dot(t, t) * (dot(p, p) - r * r))) / dot(t, t);
  const Hit3<Real> got = unflatten<Hit3>(reference::certify(in).values);
  EXPECT_LE(approx(length(got.normal.value() - (p + fraction * t) / r)), 1e-42L);
}

TEST_F(Oracle, TheLibraryPassesInEveryScalar) {
  for (const std::string& line : lines) {
    const Case c = read_case(line);
    for (const LibScalar& scalar : lib_scalars()) {
      const Input in =
          convert<double>(c.in, [&](double x) { return scalar.bits == 24 ? static_cast<float>(x) : x; });
      const Judgement judgement = judge(in, scalar.solve(in), {scalar.bits});
      EXPECT_FALSE(fails(judgement.verdict))
          << c.id << " in " << scalar.name << ": " << name_of(judgement.verdict);
    }
  }
}

}  // namespace
}  // namespace impulseref::judge
