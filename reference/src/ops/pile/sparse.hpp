// L D L^T of a sparse symmetric matrix whose diagonal alone changes. Every order of pivots must be possible.
#pragma once

#include <cstdint>
#include <vector>

#include "floating.hpp"
#include "tape.hpp"

namespace impulseref::reference::pile {

using Column = std::vector<Floating>;

// Off the diagonal, and given once for both halves.
struct Entry {
  std::size_t row, column;
  Floating value;
};

class SparseFactors {
 public:
  // Orders the pivots by least degree, which keeps a stack or a pile sparse.
  SparseFactors(std::size_t size, const std::vector<Entry>& entries);
  ~SparseFactors() { Budget::give_back(bytes_); }
  SparseFactors(const SparseFactors&) = delete;
  SparseFactors& operator=(const SparseFactors&) = delete;

  void factor(const std::vector<Entry>& entries, const Column& diagonal);
  void solve(Column& x) const;

 private:
  struct Pivot {
    std::size_t unknown = 0;
    std::vector<std::size_t> later;  // the pivots that it touches, in rising order
    Column multiples;
    Floating inverse;
  };

  std::vector<Pivot> pivots_;
  std::vector<std::size_t> place_;  // of each unknown among the pivots
  std::int64_t filled_ = 0, updates_ = 0, bytes_ = 0;
};

}  // namespace impulseref::reference::pile
