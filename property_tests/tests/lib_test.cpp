// The suite on the library, in each scalar.
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_int.hpp>

#include "impulseref/impulseref.hpp"
#include "impulseref/properties/suite.hpp"

namespace {

using namespace impulseref;

template <class T>
struct Lib {
  using Scalar = T;
  static constexpr int edition = latest_edition;
  static auto solve(const auto& in) { return impulseref::solve(in); }
};

// Scenes and the searches between convex solids take minutes at 50 digits without optimisation. The program's
// own tests run them at that precision.
struct WideLib : Lib<boost::multiprecision::cpp_bin_float_50> {
  using Lib::solve;
  static void solve(const Motion2d<Scalar>&) = delete;
  static void solve(const Motion3d<Scalar>&) = delete;
  static void solve(const Cast2d<Scalar>&) = delete;
  static void solve(const Cast3d<Scalar>&) = delete;
  static auto solve(const Contact3d<Scalar>& in) { return contact(as_capsule(in.a), as_capsule(in.b)); }
  static bool supports(const Contact3d<Scalar>& in) { return is_capsule(in.a) && is_capsule(in.b); }
};

// The operations whose answers are rational.
struct RationalLib {
  using Scalar = boost::multiprecision::cpp_rational;
  static constexpr int edition = latest_edition;

  static auto solve(const Impulse2d<Scalar>& in) { return impulseref::solve(in); }
  static bool supports(const Impulse2d<Scalar>& in) { return in.law != Law::stronge || in.friction == 0; }

  static auto solve(const Impulse3d<Scalar>& in) { return impulseref::solve(in); }
  static bool supports(const Impulse3d<Scalar>& in) {
    const Regime regime = impulseref::solve(convert<double>(in)).regime;
    return regime != Regime::sliding && regime != Regime::jamming;
  }

  // Rationals grow with every pivot.
  static auto solve(const Simultaneous2d<Scalar>& in) { return impulseref::solve(in); }
  static bool supports(const Simultaneous2d<Scalar>& in) { return in.contacts.size() <= 3; }

  static auto solve(const Simultaneous3d<Scalar>& in) { return impulseref::solve(in); }
  static bool supports(const Simultaneous3d<Scalar>& in) {
    return in.contacts.size() <= 4 && in.bodies.size() <= 2;
  }

  static auto solve(const Mass3d<Scalar>& in) {
    const auto* box = std::get_if<Box<Scalar>>(&in.shape);
    return box != nullptr ? mass_properties(*box, in.density)
                          : mass_properties(std::get<Mesh<Scalar>>(in.shape), in.density);
  }
  static bool supports(const Mass3d<Scalar>& in) {
    const auto* mesh = std::get_if<Mesh<Scalar>>(&in.shape);
    return mesh != nullptr ? mesh->triangles.size() <= 12 : std::holds_alternative<Box<Scalar>>(in.shape);
  }
};

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Float, PhysicsProperties, Lib<float>);
INSTANTIATE_TYPED_TEST_SUITE_P(Double, PhysicsProperties, Lib<double>);
INSTANTIATE_TYPED_TEST_SUITE_P(Digits50, PhysicsProperties, WideLib);
INSTANTIATE_TYPED_TEST_SUITE_P(Rational, PhysicsProperties, RationalLib);
