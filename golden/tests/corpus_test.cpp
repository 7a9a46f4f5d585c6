// What the corpus promises about itself. That it is what the generators give is a test of its own.
#include "impulseref/golden/corpus.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "impulseref/golden/generate.hpp"
#include "impulseref/judge/records.hpp"
#include "impulseref/judge/scalars.hpp"
#include "impulseref/reference/neighbours.hpp"

namespace impulseref::golden {
namespace {

using judge::Verdict;

std::size_t count_tagged(std::initializer_list<std::string_view> tags) {
  return std::count_if(corpus().begin(), corpus().end(), [&](const Entry& entry) {
    return std::all_of(tags.begin(), tags.end(), [&](std::string_view tag) { return entry.has_tag(tag); });
  });
}

TEST(Corpus, IsLargeAndMostlyPlanar) {
  EXPECT_GE(corpus().size(), 10'000U);
  std::size_t plain = 0;
  for (const Entry& entry : corpus()) {
    if (entry.op <= Op::collide2d && !entry.has_tag("friction") && !entry.has_tag("tangential")) ++plain;
  }
  EXPECT_GE(plain, 4'000U);
  for (const Op op : all_ops) EXPECT_GE(corpus(op, edition_of(op)).size(), 250U) << name_of(op);
}

TEST(Corpus, IsEditionOneUnlessAsked) {
  EXPECT_EQ(corpus().size(), 10'228U);
  for (const Entry& entry : corpus()) ASSERT_EQ(entry.edition, 1) << entry.id;
  for (const Family& family : families()) ASSERT_EQ(family.edition, 1) << family.name;
  EXPECT_EQ(corpus(Op::contact2d).size(), 1690U);
  EXPECT_GT(corpus(Op::contact2d, 2).size(), 1690U);
}

TEST(Corpus, HasFiftyOfEachRegimeUnderEachLaw) {
  for (const std::string_view law : {"newton", "poisson", "stronge"}) {
    for (const std::string_view regime : {"sticking", "sliding", "slip-stops", "slip-reverses", "jamming"}) {
      if (law == "newton" && regime == "slip-stops") continue;
      EXPECT_GE(count_tagged({law, regime}), 50U) << law << " " << regime;
    }
  }
}

TEST(Corpus, HasFiftyOfEachRegimeInSpace) {
  const auto cases = corpus(Op::impulse3d, 2);
  for (const std::string_view regime : {"sticking", "sliding", "jamming"}) {
    EXPECT_GE(std::ranges::count_if(cases, [&](const Entry& entry) { return entry.has_tag(regime); }), 50)
        << regime;
  }
  EXPECT_GE(cases.size() - corpus(Op::impulse3d).size() + corpus(Op::simultaneous3d, 2).size(), 1500U);
}

TEST(Corpus, FrictionInSpaceHasOneSolution) {
  for (const Entry& entry : corpus(Op::impulse3d, latest_edition))
    EXPECT_EQ(reference::count_solutions(judge::read_golden(entry.line).in), 1U) << entry.id;
}

TEST(Corpus, NewEverydaySolidsNeedNoEigenvalues) {
  for (const Op op : {Op::impulse3d, Op::simultaneous3d}) {
    for (const Entry& entry : corpus(op, latest_edition)) {
      if (entry.edition == first_edition || !entry.has_tag("everyday")) continue;
      const Input in = judge::read_golden(entry.line).in;
      for_each_part<Body3>(
          in, [&](const Body3<double>& body, const Path&) { EXPECT_TRUE(body.principal) << entry.id; });
    }
  }
}

TEST(Corpus, UsesEveryKnownTagAndNoOther) {
  std::map<std::string_view, int> uses;
  for (const Op op : all_ops) {
    for (const Entry& entry : corpus(op, latest_edition)) {
      for (const std::string_view tag : entry.tags()) ++uses[tag];
    }
  }
  for (const Tag& tag : known_tags()) EXPECT_EQ(uses.erase(tag.name), 1U) << tag.name;
  EXPECT_THAT(uses, testing::IsEmpty());
}

TEST(Corpus, FindsNothingForOtherIds) {
  for (const char* id : {"", "mass2d", "mass2d/circle", "mass2d/circle/0", "mass2d/circle/s1-1"}) {
    EXPECT_EQ(find_entry(id), nullptr) << id;
  }
}

TEST(Corpus, NewtonGainsEnergyWhereItSaysSo) {
  ASSERT_GE(count_tagged({"gains-energy"}), 20U);
  for (const Entry& entry : corpus(Op::impulse2d, latest_edition)) {
    if (!entry.has_tag("gains-energy")) continue;
    const judge::Golden golden = judge::read_golden(entry.line);
    const auto& in = std::get<Impulse2d<double>>(golden.in);
    double gain = 0;
    std::size_t next = 0;
    for (const Body2<double>& body : {in.a, in.b}) {
      const Vec2<double> v{std::stod(golden.known.want[next]), std::stod(golden.known.want[next + 1])};
      const double spin = std::stod(golden.known.want[next + 2]);
      next += 3;
      gain += body.mass * (dot(v, v) - dot(body.velocity, body.velocity)) +
              body.inertia * (spin * spin - body.angular_velocity * body.angular_velocity);
    }
    EXPECT_GT(gain, 1e-4) << entry.id;
  }
}

TEST(Corpus, CollisionsAreNeitherAmbiguousNorBarelyTouching) {
  for (const Entry& entry : corpus(Op::collide2d, latest_edition)) {
    const auto in = std::get<Collide2d<double>>(judge::read_golden(entry.line).in);
    const long double epsilon = entry.has_tag("f64") ? 0x1p-53L : 0x1p-24L;
    EXPECT_FALSE(reference::is_ambiguous(in, epsilon, 0.04L)) << entry.id;
    const auto contact = reference::certify(Contact2d<double>{in.a.shape, in.b.shape}, {10, true});
    EXPECT_GT(std::abs(approx(contact.values[0])), 32 * epsilon * contact.scale[0]) << entry.id;
  }
}

class EachOperation : public testing::TestWithParam<Op> {};

TEST_P(EachOperation, EntriesAgreeWithTheirRecordsAndIds) {
  for (const Entry& entry : corpus(GetParam(), latest_edition)) {
    const judge::Golden golden = judge::read_golden(entry.line);
    ASSERT_NE(find_entry(golden.id), nullptr);
    ASSERT_EQ(find_entry(golden.id)->line.data(), entry.line.data());
    ASSERT_EQ(op_of(golden.in), entry.op);
    ASSERT_THAT(entry.tags(), testing::ElementsAreArray(golden.tags));
    ASSERT_EQ(std::string(entry.open_case()) + "}", judge::write_case(golden.id, golden.in));
    ASSERT_TRUE(case_of(entry.id).value().in == golden.in) << entry.id;
    ASSERT_NE(find_family(entry.family()), nullptr);
    ASSERT_EQ(find_family(entry.family())->edition, entry.edition);
  }
  for (const Entry& entry : corpus(GetParam())) ASSERT_EQ(find_entry(entry.id), &entry);
}

TEST_P(EachOperation, HasTheCasesOfEachEditionsFamilies) {
  for (int edition = first_edition; edition <= latest_edition; ++edition) {
    std::size_t count = 0;
    for (const Family& family : families(edition)) count += family.op == GetParam() ? family.count : 0;
    EXPECT_EQ(corpus(GetParam(), edition).size(), count) << edition;
    EXPECT_EQ(count != 0, edition >= edition_of(GetParam())) << edition;
  }
}

// Parallel capsules lie on a branch, across which only their points move, and any of those are right.
void expect_only_points_to_jump(const judge::Golden& golden) {
  const std::vector<judge::Real> here = reference::certify(golden.in).values;
  const std::vector<Quantity>& quantities = layout_of(golden.in).quantities;
  for (const Problem<judge::Real>& near : reference::across_branches(golden.in, -15)) {
    const std::vector<judge::Real> there = reference::estimate(near, {}).values;
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      for (std::size_t c = 0; quantities[q].kind != Kind::point && c < quantities[q].count; ++c) {
        const std::size_t i = quantities[q].offset + c;
        EXPECT_LE(std::abs(approx(there[i] - here[i])), 0x1p-15L * golden.known.scale[q])
            << golden.id << " " << quantities[q].name;
      }
    }
  }
}

TEST_P(EachOperation, EverydayCasesAreWellConditionedAndFarFromBranches) {
  for (const Entry& entry : corpus(GetParam(), latest_edition)) {
    if (!entry.has_tag("everyday") || !judge::is_judged_by_rounding(entry.op)) continue;
    const judge::Golden golden = judge::read_golden(entry.line);
    for (std::size_t i = 0; i < golden.known.scale.size(); ++i) {
      // So the largest error that passes in binary32 is never `undecided`.
      EXPECT_LE(judge::allowed_error * 0x1p-24L * golden.known.scale[i], golden.known.natural[i] / 1000)
          << entry.id;
    }
    if (entry.id.find("/side-by-side/") != std::string_view::npos) {
      expect_only_points_to_jump(golden);
    } else {
      EXPECT_FALSE(reference::near_a_branch(golden.in, 0x1p-17L)) << entry.id;
    }
  }
}

TEST_P(EachOperation, LibraryPassesEverydayAndFailsNothing) {
  for (const Entry& entry : corpus(GetParam(), latest_edition)) {
    const judge::Golden golden = judge::read_golden(entry.line);
    for (const char* name : {"float", "double"}) {
      const judge::LibScalar& scalar = *judge::find_scalar(name);
      if (scalar.bits < 53 && entry.has_tag("f64")) continue;
      const judge::Judgement got = judge::judge(golden.in, scalar.solve(golden.in), {scalar.bits},
                                                judge::Detail::verdict, &golden.known);
      EXPECT_TRUE(entry.has_tag("everyday") ? got.verdict == Verdict::pass : !fails(got.verdict))
          << entry.id << " in " << name << " is " << name_of(got.verdict) << ", error "
          << got.scores[got.worst].error;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Corpus, EachOperation, testing::ValuesIn(all_ops),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST(Corpus, RegimeTagsAreTheReferences) {
  for (const Op op : {Op::impulse2d, Op::collide2d, Op::impulse3d}) {
    for (const Entry& entry : corpus(op, latest_edition)) {
      const Regime regime = reference::certify(judge::read_golden(entry.line).in, {1}).regime;
      EXPECT_TRUE(entry.has_tag(regime == Regime::immovable ? "both-immovable" : name_of(regime)))
          << entry.id << " is " << name_of(regime);
    }
  }
}

}  // namespace
}  // namespace impulseref::golden
