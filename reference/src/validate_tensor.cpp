// An inertia tensor must be symmetric and positive definite, but for what rounding can have done to it.
#include <fmt/format.h>

#include "cheapest.hpp"
#include "evaluation.hpp"
#include "predicates.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {
namespace {

// The signs of the leading minors of the symmetrised tensor, with `shift` added to its diagonal.
std::array<int, 3> minor_signs(const Mat3<double>& m, Magnitude shift) {
  Mat3<double> sum;
  for (std::size_t i = 0; i < 3; ++i) sum[i] = m[i] + Vec3<double>{m[0][i], m[1][i], m[2][i]};
  if (shift == 0 && sum[0].x > 0 &&
      determinant({sum[0].x, sum[0].y}, {sum[1].x, sum[1].y}).sure_sign(4) > 0 &&
      determinant(sum[0], sum[1], sum[2]).sure_sign(8) > 0)
    return {1, 1, 1};
  return cheapest([&]<class R>(const R&) {
    Mat3<R> s;
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t k = 0; k < 3; ++k) s[i][k] = R(m[i][k]) + R(m[k][i]);
      s[i][i] += R(static_cast<double>(2 * shift));
    }
    const Vec3<R> minors = cross(s[0], s[1]);
    return std::array{sign(s[0].x), sign(minors.z), sign(dot(minors, s[2]))};
  });
}

Magnitude rounding_in(const Mat3<double>& m) { return 16 * largest(m) * epsilon_of(m); }

// Rounding can take a thin rod's least moment below 0, but not a diagonal entry. The tensor must still have
// an inverse.
bool is_definite_but_for_rounding(const Mat3<double>& m) {
  constexpr std::array definite{1, 1, 1};
  const std::array<int, 3> signs = minor_signs(m, 0);
  if (signs == definite) return true;
  return m[0].x > 0 && m[1].y > 0 && m[2].z > 0 && signs[1] != 0 && signs[2] != 0 &&
         minor_signs(m, rounding_in(m)) == definite;
}

// A logged tensor is R I R^T as an engine computed it, so its two halves differ by some roundings.
void validate_tensor(const Mat3<double>& m, const std::string& field) {
  if (rough_size(m) == 0) return;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      if (m[i][k] == m[k][i] || std::abs(Magnitude{m[i][k]} - m[k][i]) <= 4 * rounding_in(m)) continue;
      throw Refusal(field, fmt::format("the tensor is not symmetric: [{}][{}] is {} but [{}][{}] is {}", k, i,
                                       m[k][i], i, k, m[i][k]));
    }
  }
  if (!is_definite_but_for_rounding(m))
    throw Refusal(field,
                  "the tensor is not positive definite (use all zeros for a body that cannot turn, and three "
                  "moments to lock one axis)");
}

void validate_moments(const Mat3<double>& m, const std::string& field) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (m[i][i] < 0)
      throw Refusal(fmt::format("{}.{}", field, i), fmt::format("must not be negative, but is {}", m[i][i]));
    if (m[i][(i + 1) % 3] != 0 || m[i][(i + 2) % 3] != 0)
      throw Refusal(field, "principal moments lie on the diagonal, and the other entries must be 0");
  }
}

}  // namespace

void validate_inertia(const Body3<double>& body, const std::string& field, Definite definite) {
  const Mat3<double>& m = body.inertia;
  if (body.principal) return validate_moments(m, field);
  validate_tensor(m, field);
  if (definite == Definite::strictly && largest(m) != 0 && minor_signs(m, 0) != std::array{1, 1, 1}) {
    throw Refusal(field,
                  "rounding has left the tensor short of positive definite, which friction and simultaneous "
                  "contacts need; give three moments and a rotation");
  }
}

}  // namespace impulseref::reference
