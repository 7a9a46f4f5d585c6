// The verdict rule: is this output right for this input, at this precision?
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "impulseref/operations.hpp"
#include "impulseref/reference/reference.hpp"

namespace impulseref::judge {

using reference::Magnitude;
using reference::Real;

enum class Verdict : std::uint8_t { pass, imprecise, wrong, skipped, undecided, error, missing };

constexpr std::array<std::string_view, 7> names_of(Verdict) {
  return {"pass", "imprecise", "wrong", "skipped", "undecided", "error", "missing"};
}

constexpr bool fails(Verdict verdict) {
  return verdict != Verdict::pass && verdict != Verdict::skipped && verdict != Verdict::undecided;
}

// The most that a right result may be off, in units of epsilon times the scale.
inline constexpr Magnitude allowed_error = 16;

inline constexpr int min_bits = 8, max_bits = 1024;

struct Rule {
  int bits = 53;            // of the engine's significand: 24 for f32, 53 for f64
  Magnitude tolerance = 0;  // anything within this times the natural size passes too

  Magnitude epsilon() const {
    return bits == 53 ? 0x1p-53L : bits == 24 ? 0x1p-24L : std::ldexp(1.0L, -bits);
  }
};

// False for a scene, whose outputs may be off by a share of their natural size at any precision. Its scores
// have the scale that makes `allowed_error` that share.
bool is_judged_by_rounding(Op op);

// What an engine gave, in the order of layout_of(in).
struct Output {
  std::vector<double> values;       // may be NaN or infinite
  std::vector<Real> exact;          // the same numbers in full where a double cannot hold them, else empty
  std::vector<std::uint8_t> given;  // for each quantity: did the engine give it?

  // Every quantity that the result has, but a derived one such as `inertia_per_mass`, which may be left off
  // the end.
  static Output of(const Input& in, std::vector<double> values);
  static Output of(const Input& in, std::vector<Real> exact);
};

// A golden case's answer, which spares working it out again.
struct Known {
  std::vector<std::string> want;  // 40 digits each
  std::vector<Magnitude> natural, scale;
};

// How one quantity did. For a contact's point, `off` is its residual.
struct Score {
  std::size_t quantity = 0;  // index into the layout
  Verdict verdict = Verdict::pass;
  Magnitude off = 0;      // |got - want| in the largest component; infinite if `got` is not finite
  Magnitude doubt = 0;    // how far the true `off` may lie from that; under 2% of a ULP or of `off` if full
  Magnitude size = 0;     // |want| in the largest component
  Magnitude natural = 0;  // N
  Magnitude scale = 0;    // S; unless it fails or Detail::full was asked for, maybe only a lower bound
  Magnitude error = 0;    // off / (epsilon S)

  // Units in the last place of `size` (of `natural`, if the quantity vanishes).
  Magnitude ulps(int bits) const;
  // Correct decimal digits against the natural size, from 0 to what `bits` can hold.
  double digits(int bits) const;
};

struct Judgement {
  Verdict verdict = Verdict::error;
  std::vector<Score> scores;    // one for each quantity given
  std::size_t worst = 0;        // index into `scores`, unless there are none
  std::vector<Magnitude> want;  // in the order of the layout
  std::string_view note;        // why, for `undecided` and `error`; static text
  bool by_tolerance = false;    // it passed only thanks to Rule::tolerance
  bool is_sketch = false;       // see judge_briefly()
};

enum class Detail : std::uint8_t {
  verdict,  // stop as soon as the verdict is certain; what fails still has its full scale and error, though
            // of more than 64 quantities only the worst has
  full      // also work out every scale in full
};

// The input must be valid (reference::validate) and, for an f32 engine, already rounded to binary32. Throws
// reference::Refusal if simultaneous contacts admit no solution. Safe to call from many threads.
Judgement judge(const Input& in, const Output& got, const Rule& rule, Detail detail = Detail::verdict,
                const Known* known = nullptr);

// As judge() with Detail::verdict. But a cast, or a contact of convex solids, that is plainly `wrong` may get
// only a sketch, which is tens of times quicker: it has no `want`, and its scores are rough.
Judgement judge_briefly(const Input& in, const Output& got, const Rule& rule, const Known* known = nullptr);

// judge(), for many results of one input: what they have in common is worked out once. `in` and `known` must
// outlive it. For one thread at a time.
class Examiner {
 public:
  Examiner(const Input& in, int bits, const Known* known = nullptr);
  ~Examiner();

  Judgement judge(const Output& got, Magnitude tolerance = 0, Detail detail = Detail::verdict);

  class Findings;

 private:
  std::unique_ptr<Findings> findings_;
};

}  // namespace impulseref::judge
