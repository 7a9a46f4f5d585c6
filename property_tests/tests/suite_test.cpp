// The suite as its users meet it: what it skips, what it fails, and what a failure says.
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

#include "impulseref/impulse2d.hpp"
#include "impulseref/judge/records.hpp"
#include "impulseref/judge/scalars.hpp"
#include "impulseref/mass2d.hpp"
#include "impulseref/properties/generators.hpp"
#include "impulseref/properties/names.hpp"
#include "impulseref/properties/run.hpp"
#include "mistaken.hpp"

namespace {

// A result with a flag and an optional output.
template <class T>
struct Cast {
  bool hit;
  std::optional<T> distance;
};

}  // namespace

template <class T>
struct impulseref::Fields<Cast<T>> {
  static constexpr auto list =
      std::make_tuple(output("hit", &Cast<T>::hit, units::none, Kind::flag),
                      output("distance", &Cast<T>::distance, units::length, Kind::distance));
};

namespace impulseref::properties {
namespace {

using Status = Report::Status;
using testing::HasSubstr;

constexpr Settings few{.cases = 10};

struct NoOperations {
  using Scalar = float;
  static MassProperties2<double> solve(const Mass2d<double>& in);  // not in its own scalar
};

struct CirclesOnly {
  using Scalar = float;
  static auto solve(const Mass2d<float>& in) {
    return mass_properties(std::get<Circle<float>>(in.shape), in.density);
  }
  static bool supports(const Mass2d<float>& in) { return std::holds_alternative<Circle<float>>(in.shape); }
};

struct CirclesOfEdition2 : CirclesOnly {
  static constexpr int edition = 2;
};

struct SupportsNothing : CirclesOnly {
  static bool supports(const Mass2d<float>& /*in*/) { return false; }
};

struct Throws : CirclesOnly {
  static bool supports(const Mass2d<float>& /*in*/) { return true; }
};

// The formula for a unit normal, with a relative error of 10^-digits in the impulse.
template <int digits>
struct AssumesUnitNormal {
  using Scalar = double;
  static constexpr std::array tags{"everyday", "frictionless"};
  static bool supports(const Impulse2d<double>& in) {
    return in.friction == 0 && in.law == Law::newton && std::abs(dot(in.normal, in.normal) - 1) < 5e-7;
  }
  static Impact2<double> solve(const Impulse2d<double>& in) {
    const ContactFrame<double> f(in);
    const Kick<double> n = f.along(in.normal);
    const double k = f.inverse_mass_a + f.inverse_mass_b + f.inverse_inertia_a * square(n.moment_a) +
                     f.inverse_inertia_b * square(n.moment_b);
    const double j = -(1 + in.restitution) * std::min(f.speed(n), 0.0) * inverse_or_zero(k);
    return f.apply(n.times(j * (1 + std::pow(10.0, -digits))), Regime::frictionless);
  }
};

// As an iterative solver would: a little off, and with no impulse to report.
struct Iterative {
  using Scalar = double;
  static constexpr std::array tags{"everyday"};
  static Impact2<double> solve(const Impulse2d<double>& in) {
    Impact2<double> out = impulseref::solve(in);
    out.b.velocity = (1 + 1e-7) * out.b.velocity;
    out.impulse = {};
    return out;
  }
};

struct HonestlyIterative : Iterative {
  static constexpr double tolerance = 1e-6;
  static constexpr std::array omits{"impulse"};
};

// The library in double, with `spoil` applied to each number.
Subject spoilt(const std::function<double(double value, std::size_t index, const Input&)>& spoil) {
  return {.ops = {all_ops.begin(), all_ops.end()},
          .solve =
              [spoil](const Problem<Real>& exact) {
                const Input in = convert<double>(exact, detail::to_scalar<double>);
                Numbers numbers;
                for (const double x : judge::find_scalar("double")->solve(in).values) {
                  numbers.push_back(detail::from_scalar(spoil(x, numbers.size(), in)));
                }
                return numbers;
              },
          .edition = latest_edition};
}

std::string read_file(const std::string& path) {
  std::ifstream file(std::string(IMPULSEREF_SOURCE_DIR) + "/" + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Suite, FailsAnEngineThatSolvesNothing) {
  EXPECT_EQ(run("HasAnOperation", subject_of<NoOperations>(), few).status, Status::failed);
  EXPECT_EQ(run("HasAnOperation", subject_of<SupportsNothing>(), few).status, Status::failed);
  EXPECT_EQ(run("HasAnOperation", subject_of<CirclesOnly>(), few).status, Status::passed);
}

TEST(Suite, SkipsWhatAnEngineLacksAndSaysWhy) {
  const Subject circles = subject_of<CirclesOnly>();
  const Report no_operation = run("ImpulseStaysInTheCone", circles, few);
  EXPECT_EQ(no_operation.status, Status::skipped);
  EXPECT_EQ(no_operation.message, "The engine has no impulse2d or impulse3d.");
  EXPECT_EQ(run("CapsuleIsTheSumOfItsParts", circles, few).status, Status::skipped);
  EXPECT_EQ(run("ShortCapsuleIsADisc", circles, few).status, Status::passed);
  EXPECT_EQ(run("MassScalesWithSize", circles, few).held, few.cases);
}

TEST(Suite, FailsAnExceptionOrANaN) {
  const Report thrown = run("MassScalesWithSize", subject_of<Throws>(), few);
  EXPECT_EQ(thrown.status, Status::failed);
  EXPECT_EQ(judge::read_record(thrown.case_line).reply, judge::Record::Reply::error);
  const Subject nan = spoilt([](double, std::size_t, const Input&) { return std::nan(""); });
  for (const Description& property : descriptions()) {
    if (property.name == "HasAnOperation") continue;
    EXPECT_EQ(run(property.name, nan, {.cases = 10, .shrink = false}).status, Status::failed)
        << property.name;
  }
}

TEST(Suite, HonoursAToleranceAndOmittedOutputs) {
  EXPECT_EQ(run("ConservesLinearMomentum", subject_of<Iterative>(), few).status, Status::failed);
  for (const Description& property : descriptions()) {
    const Report report = run(property.name, subject_of<HonestlyIterative>(), few);
    EXPECT_NE(report.status, Status::failed) << report.message;
  }
  EXPECT_EQ(run("ImpulseStaysInTheCone", subject_of<HonestlyIterative>(), few).status, Status::passed);
}

TEST(Suite, TakesAnOutputThatAResultLacksAsOmitted) {
  Subject subject = subject_of<HonestlyIterative>();
  subject.omits.clear();
  EXPECT_EQ(run("ImpulseIsEqualAndOpposite", subject, few).status, Status::failed);
  subject.solve = [solve = subject.solve](const Problem<Real>& in) {
    Numbers numbers = solve(in);
    numbers.present.at(layout_of(in).index_of("impulse")) = 0;
    return numbers;
  };
  for (const char* property :
       {"ImpulseIsEqualAndOpposite", "RotationTurnsTheResult", "Impulse2dAgreesWithTheReference"})
    EXPECT_EQ(run(property, subject, few).status, Status::passed) << property;
}

TEST(Suite, PassesOnFlagsAndOptionalOutputs) {
  const Numbers miss = detail::numbers_of(Cast<float>{false, std::nullopt});
  EXPECT_TRUE(miss.at(0) == Real(0));
  EXPECT_THAT(miss.present, testing::ElementsAre(1, 0));
  const Numbers hit = detail::numbers_of(Cast<float>{true, 3});
  EXPECT_TRUE(hit.at(0) == Real(1) && hit.at(1) == Real(3));
  EXPECT_THAT(hit.present, testing::ElementsAre(1, 1));
}

TEST(Suite, LetsANormalBeTakenForUnitAndStillSeesABillionth) {
  for (const Description& property : descriptions()) {
    const Report report = run(property.name, subject_of<AssumesUnitNormal<99>>(), few);
    EXPECT_NE(report.status, Status::failed) << report.message;
    EXPECT_EQ(report.undecided, 0U) << property.name;
  }
  EXPECT_EQ(run("ReboundsByTheRestitution", subject_of<AssumesUnitNormal<9>>(), few).status, Status::failed);
}

TEST(Suite, RefusesAMisspeltTag) {
  Subject subject = subject_of<CirclesOnly>();
  subject.tags = {"everday"};
  EXPECT_THAT([&] { run("MassScalesWithSize", subject, few); },
              testing::ThrowsMessage<std::invalid_argument>(HasSubstr("\"everyday\"")));
}

TEST(Suite, ReadsTheEditionAndRefusesAnUnknownOne) {
  EXPECT_EQ(subject_of<CirclesOnly>().edition, 1);
  Subject subject = subject_of<CirclesOfEdition2>();
  EXPECT_EQ(subject.edition, 2);
  for (const int unknown : {0, latest_edition + 1}) {
    subject.edition = unknown;
    EXPECT_THAT([&] { run("MassScalesWithSize", subject, few); },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr("unknown edition")));
  }
}

void set_variable(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value);
#else
  setenv(name, value, 1);
#endif
}

TEST(Suite, ReadsItsSettingsFromTheEnvironment) {
  const auto with = [](const char* name, const char* value) {
    const char* before = std::getenv(name);
    const std::shared_ptr<void> restore(nullptr, [name, old = std::string(before != nullptr ? before : "")](
                                                     void*) { set_variable(name, old.c_str()); });
    set_variable(name, value);
    return Settings::from_environment();
  };
  EXPECT_EQ(with("IMPULSEREF_SEED", "77").seed, 77U);
  EXPECT_EQ(with("IMPULSEREF_CASES", "5000").cases, 5000U);
  EXPECT_THROW(with("IMPULSEREF_CASES", "0"), std::invalid_argument);
  EXPECT_THROW(with("IMPULSEREF_SEED", "1x"), std::invalid_argument);
}

TEST(Failure, GivesTheSeedTheMistakeAndASmallRoundCaseThatFails) {
  const Subject tutorial = subject_with(*judge::find_mistake("capsule-caps-as-discs"));
  const Report report = run("CapsuleIsTheSumOfItsParts", tutorial, {.seed = 42});
  ASSERT_EQ(report.status, Status::failed);
  EXPECT_THAT(report.message, HasSubstr("IMPULSEREF_SEED=42"));
  EXPECT_THAT(report.message, HasSubstr("capsule-caps-as-discs"));
  EXPECT_THAT(report.message, testing::EndsWith("\n" + report.case_line));
  const judge::Record record = judge::read_record(report.case_line);
  EXPECT_EQ(judge::judge(*record.in, record.out, {}).verdict, judge::Verdict::wrong);
  for_each_number(*record.in, [&](double x, Role, const Path&) {
    EXPECT_TRUE(x == std::round(x) && std::abs(x) <= 4) << x;
  });
  EXPECT_EQ(run("CapsuleIsTheSumOfItsParts", tutorial, {.seed = 42}).message, report.message);
}

// An error that differs with the output and with every detail of the input obeys no law. Bounds and scenes
// need a large one; the equations must see a part in a billion.
TEST(Laws, EachCanFail) {
  const auto noisy = [](double size) {
    return spoilt([size](double x, std::size_t index, const Input& in) {
      const std::size_t hash = std::hash<std::string>()(judge::write_input(in) + std::to_string(index));
      return x * (1 + size * (static_cast<double>(hash % 2001) / 1000 - 1));
    });
  };
  const std::set<std::string_view> bounds{"ImpulseNeverPulls", "PoissonGainsNoEnergy", "StrongeGainsNoEnergy",
                                          "ThinCapsuleIsARod", "RoundShapeLiesBetweenPolygons"};
  for (const Description& property : descriptions()) {
    if (property.name == "HasAnOperation") continue;
    const bool is_of_scenes = !judge::is_judged_by_rounding(property.ops.front());
    Subject subject = noisy(bounds.contains(property.name) || is_of_scenes ? 3 : 1e-9);
    // One operation at a time, but for the two laws that compare a pair of them.
    for (const Op op : property.ops) {
      if (!property.name.starts_with("Planar")) subject.ops = {op};
      EXPECT_EQ(run(property.name, subject, {.shrink = false}).status, Status::failed)
          << property.name << " on " << name_of(op);
    }
  }
}

// A law that is broken while the judge passes every result counts as undecided, so a wrong law would hide
// there.
TEST(Laws, HoldForTheLibraryOnNearlyEveryCase) {
  const Subject lib = spoilt([](double x, std::size_t, const Input&) { return x; });
  std::size_t laws = 0;
  for (const Description& property : descriptions()) {
    if (property.is_agreement) continue;
    const Report report = run(property.name, lib, {.seed = 2, .cases = 40});
    EXPECT_EQ(report.held + report.undecided, 40 * property.ops.size())
        << property.name << ": " << report.message;
    EXPECT_LE(report.undecided * 50, report.held) << property.name;
    ++laws;
  }
  EXPECT_GE(laws, 30U);
}

TEST(Laws, AreAllInTheSuiteAndTheManual) {
#define NAME_AS_TEXT(name) , #name
  const std::set<std::string> suite{"HasAnOperation" IMPULSEREF_EACH_PROPERTY(NAME_AS_TEXT)};
  const std::string manual = read_file("docs/properties.md");
  for (const Description& property : descriptions()) {
    const std::string name(property.name);
    EXPECT_TRUE(suite.contains(name)) << name;
    if (property.is_agreement) continue;
    EXPECT_NE(manual.find("| `" + name + "` | " + std::string(property.law) + " |"), std::string::npos)
        << name;
  }
}

// Measured on the inputs themselves, and not read from their tags.
TEST(Generators, ReachTheHardRegimes) {
  std::map<std::string, int> seen;
  const rc::Gen<Input> impacts = inputs({.ops = {Op::impulse2d}}), shapes = inputs({.ops = {Op::mass2d}});
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const auto in = std::get<Impulse2d<double>>(impacts(rc::Random(seed)).value());
    reference::validate(in);
    const Vec2<double> u = velocity_at(in.b, in.point) - velocity_at(in.a, in.point);
    ++seen[std::string(name_of(solve(in).regime))];
    seen["mass ratio"] += in.a.mass > 0 && in.b.mass > 0 && std::abs(std::log10(in.a.mass / in.b.mass)) > 6;
    seen["moving wall"] += in.a.mass == 0 && length(in.a.velocity) > 0;
    seen["far"] += length(in.point) > 100 * length(in.a.position - in.b.position);
    seen["glancing"] += std::abs(dot(u, unit(in.normal))) < 1e-3 * length(u);
    const auto mass = std::get<Mass2d<double>>(shapes(rc::Random(seed)).value());
    const Polygon<double> c = as_polygon<double>(
        std::holds_alternative<Capsule2<double>>(mass.shape) ? mass.shape : Circle<double>{{}, 1});
    const double aspect = length(c.vertices.back() - c.vertices.front()) / c.radius;
    seen["needle"] += aspect > 1e3;
    seen["stubby"] += aspect > 0 && aspect < 1e-2;
    seen["tiny"] += c.radius < 1e-3;
    seen["huge"] += c.radius > 1e3;
  }
  for (const char* regime :
       {"separating", "frictionless", "tangential", "sticking", "sliding", "slip-stops", "slip-reverses",
        "jamming", "mass ratio", "moving wall", "far", "glancing", "needle", "stubby", "tiny", "huge"}) {
    EXPECT_GE(seen[regime], 2) << regime;
  }
}

}  // namespace
}  // namespace impulseref::properties
