#include "impulseref/judge/diagnosis.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <limits>
#include <set>
#include <string>

#include "impulseref/judge/records.hpp"
#include "impulseref/judge/run_diagnosis.hpp"

namespace impulseref::judge {
namespace {

std::string name_for(const Input& in, const Output& got, const Rule& rule = {}) {
  const Mistake* mistake = diagnosis_of(diagnose(in, got, judge(in, got, rule), rule));
  return mistake != nullptr ? std::string(mistake->name) : "";
}

Output mistaken(std::string_view name, const Input& in) { return solve_mistaken(*find_mistake(name), in); }

MistakeSet set_of(std::initializer_list<std::string_view> names) {
  MistakeSet set;
  for (const std::string_view name : names) set.insert(find_mistake(name) - mistakes().data());
  return set;
}

const Mass2d<double> capsule{Capsule2<double>{{0, 0}, {2, 0}, 1}, 1};
const Impulse2d<double> impact{
    {2, 3, {0, 0}, {4, 1}, 0.5}, {5, 7, {2, 1}, {-1, 2}, -1}, {1, 0.75}, {1, 0}, 0.25};

TEST(Catalogue, HasDistinctNamesAndWholeSentences) {
  ASSERT_GE(mistakes().size(), 25U);
  ASSERT_LE(mistakes().size(), MistakeSet::capacity);
  std::set<std::string_view> names;
  for (const Mistake& mistake : mistakes()) {
    EXPECT_TRUE(names.insert(mistake.name).second) << mistake.name;
    EXPECT_TRUE(mistake.cause.ends_with('.') && mistake.fix.ends_with('.')) << mistake.name;
    EXPECT_NE(mistake.ops, 0U) << mistake.name;
  }
}

// Capsules of radius 1 and length 2, as measured in the engines.
TEST(Catalogue, RepeatsTheErrorsOfRealEngines) {
  const auto percent = [](std::string_view name, const Input& in, std::size_t at) {
    return 100 * (mistaken(name, in).values[at] / reference::certify(in).values[at].to_double() - 1);
  };
  EXPECT_NEAR(percent("capsule-hemisphere-centroid", capsule, 3), -3.09, 0.005);
  EXPECT_NEAR(percent("capsule-as-box", capsule, 3), 18.5, 0.05);
  const Mass3d<double> solid{Capsule3<double>{{0, 0, 0}, {2, 0, 0}, 1}, 1};
  EXPECT_NEAR(percent("capsule3d-as-box", solid, 4), 44.9, 0.05);
  EXPECT_NEAR(percent("capsule3d-as-box", solid, 8), 37.7, 0.05);
  EXPECT_NEAR(percent("inertia-from-bounding-box", Mass3d<double>{Sphere<double>{{}, 1}, 1}, 4), 66.7, 0.05);
}

TEST(Diagnosis, WorksInSinglePrecision) {
  Output got = mistaken("rotational-term-missing", impact);
  for (double& value : got.values) value = std::nextafter(static_cast<float>(value), 0.0F);
  EXPECT_EQ(name_for(impact, got, {.bits = 24}), "rotational-term-missing");
  EXPECT_EQ(name_for(impact, got, {.bits = 53}), "rotational-term-missing");
  got.values[0] += 1e-12;
  EXPECT_EQ(name_for(impact, got, {.bits = 53}), "");
}

TEST(Diagnosis, WorksFromInertiaPerMassAlone) {
  Output got = mistaken("capsule-caps-as-discs", capsule);
  got.given = {0, 0, 0, 1};
  got.values[0] = got.values[3] = 0;
  EXPECT_EQ(name_for(capsule, got), "capsule-caps-as-discs");
}

TEST(Diagnosis, NamesNothingForANearMiss) {
  Output got = mistaken("capsule-caps-as-discs", capsule);
  got.values[3] *= 1 + 1e-12;
  EXPECT_EQ(name_for(capsule, got), "");
}

TEST(Diagnosis, NeedsEveryOutputToFit) {
  Output got = mistaken("capsule-caps-as-discs", capsule);
  got.values[0] *= 1.01;
  EXPECT_EQ(name_for(capsule, got), "");
}

TEST(Diagnosis, NamesNothingForARightResultOrAnUnexplainedNaN) {
  Output got = mistaken("capsule-caps-as-discs", impact);
  EXPECT_EQ(name_for(impact, got), "");
  for (double& value : got.values) value = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(name_for(impact, got), "");
}

// The judgement is made to want another inertia, as though the library had lost digits.
TEST(Diagnosis, DoesNotBlameAMistakeThatPlaysNoPart) {
  const Mass2d<double> triangle{Polygon<double>{{{0, 0}, {3, 0}, {0, 1}}}, 2};
  const Output got = mistaken("capsule-caps-as-discs", triangle);
  Output off = got;
  off.values[3] *= 1 + 1e-12;
  Judgement judgement = judge(triangle, off, {});
  ASSERT_TRUE(fails(judgement.verdict));
  judgement.want[3] = off.values[3];
  EXPECT_FALSE(diagnose(triangle, got, judgement, {})
                   .contains(find_mistake("capsule-caps-as-discs") - mistakes().data()));
}

TEST(Diagnosis, AllowsAnIterativeSolverItsTolerance) {
  Impulse2d<double> rough = impact;
  rough.friction = 0.5;
  Output got = mistaken("friction-ignored", rough);
  got.values[0] += 1e-6;
  EXPECT_EQ(name_for(rough, got), "");
  EXPECT_EQ(name_for(rough, got, {.tolerance = 1e-5}), "friction-ignored");
}

TEST(Diagnosis, KnowsMistakesThatShipTogether) {
  const Circle<double> circle{{1, 2}, 3};
  const Mass2d<double> disc{circle, 2};
  Output got = mistaken("circle-as-polygon", disc);
  got.values[3] *= 4;
  EXPECT_EQ(name_for(disc, got), "circle-as-polygon");
}

TEST(Diagnosis, KnowsInertiaThatWentThroughTheOrigin) {
  const Mass2d<double> far{Circle<double>{{300, 400}, 0.75}, 1};
  Output got = mistaken("no-impulse", far);
  const auto shift = static_cast<float>(got.values[0] * 250'000);
  got.values[3] = (static_cast<float>(got.values[3]) + shift) - shift;
  EXPECT_EQ(name_for(far, got, {.bits = 24}), "inertia-shifted-through-origin");
  got.values[3] *= 1.001;
  EXPECT_EQ(name_for(far, got, {.bits = 24}), "");
}

TEST(Diagnosis, SeesAWrongCentroidBesideAnInertiaThatLostItsDigits) {
  const Mass2d<double> far{Polygon<double>{{{1e5, 1e5}, {1e5 + 3, 1e5}, {1e5 + 1, 1e5 + 1}, {1e5, 1e5 + 1}}},
                           1};
  Output got = mistaken("centroid-y-from-x", far);
  got.values[3] = mistaken("inertia-shifted-through-origin", far).values[3];
  EXPECT_EQ(name_for(far, got), "centroid-y-from-x");
}

TEST(Diagnosis, PrefersTheSpecificCauseWhereAConventionFitsByChance) {
  const Simultaneous2d<double> rocking{{{0, 0, {0, -1}, {0, 0}, 0}, {1, 0.25, {0, 1}, {0, -1}, -2}},
                                       {{0, 1, {-1, 0}, {0, 1}}, {0, 1, {1, 0}, {0, 1}}},
                                       1};
  EXPECT_EQ(name_for(rocking, Output::of(rocking, std::vector<double>{0, 0, 0, 0, 1, 2})),
            "restitution-on-separating-contacts");
}

// The first sample has only the common mistake, and the second only the other.
TEST(Diagnosis, BySamplesNamesEveryFailureOfACommonAndOfARareMistake) {
  const auto is_rare = [](std::size_t i) { return i % 25 == 7; };
  const auto mistake_of = [&](std::size_t i) {
    return is_rare(i) ? "zero-length-capsule-nan" : "distance-sign-flipped";
  };
  std::vector<Observation> failures;
  for (std::size_t i = 0; i < 400; ++i) {
    const Input in = Contact3d<double>{Capsule3<double>{{0, 0, 0}, {is_rare(i) ? 0.0 : 2.0, 0, 0}, 1},
                                       Sphere<double>{{1, 3, 0}, 1 + static_cast<double>(i) / 512}};
    const Output got = mistaken(mistake_of(i), in);
    failures.push_back({in, got, judge(in, got, {}), {}});
  }
  judge::Run run{.sample = 8};
  for (const Observation& seen : failures) run.failures.push_back(&seen);
  const RunDiagnosis found = diagnose_run(run);
  for (std::size_t i = 0; i < failures.size(); ++i)
    EXPECT_EQ(diagnosis_of(found.causes[i].candidates), find_mistake(mistake_of(i))) << i;
}

TEST(Settling, PrefersWhatExplainsMostAndThenTheMoreSpecific) {
  const MistakeSet slow = set_of({"bounce-threshold", "restitution-ignored"});
  Evidence evidence{{slow, 5}, {MistakeSet{}, 9}, {set_of({"half-left-out"}), 2}};
  std::vector<Finding> findings = settle(evidence);
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].mistake->name, "bounce-threshold");
  EXPECT_EQ(findings[1].explains, 2U);
  EXPECT_EQ(diagnosis_of(MistakeSet{}, findings), nullptr);

  evidence[set_of({"restitution-ignored"})] = 1;
  findings = settle(evidence);
  EXPECT_EQ(findings[0].explains, 6U);
  EXPECT_EQ(diagnosis_of(slow, findings)->name, "restitution-ignored");
}

// The records that name no mistake come in four groups. Two have a catalogued cause; the others, pi as 3.14
// in the mass alone and an impulse too large by 1e-9, must get no name.
TEST(Diagnosis, NamesTheIndependentRecordsFromTheirNumbers) {
  std::ifstream file(IMPULSEREF_SOURCE_DIR "/golden/tests/oracle/wrong.jsonl");
  ASSERT_TRUE(file.is_open());
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    const Record record = read_record(line, {.keep_members = true});
    std::string want;
    if (record.id.find("wrong-4-") != std::string::npos) want = "rotational-term-missing";
    if (record.id.find("wrong-5-") != std::string::npos) want = "torque-sign-flipped";
    for (const Member& member : record.members) {
      if (member.key == "\"mistake\"") want = member.value.substr(1, member.value.size() - 2);
    }
    EXPECT_EQ(name_for(*record.in, record.out), want) << record.id;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace impulseref::judge
