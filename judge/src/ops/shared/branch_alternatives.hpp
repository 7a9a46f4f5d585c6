// The alternatives of any impact: the other sides of branches that rounding could flip.
#pragma once

#include <vector>

#include "hooks.hpp"
#include "lazy.hpp"
#include "speed_ranges.hpp"

namespace impulseref::judge {

class BranchAlternatives : public Alternatives {
 public:
  BranchAlternatives(const Input& in, int bits) : in_(in), bits_(bits) {}

  void weigh(const Output& got, const Rule& rule, Judgement& judgement) override;
  bool excuses(const Output&, const Rule&, Judgement&) override { return false; }

 protected:
  // Inputs within rounding of this one, on the other sides of branches.
  const std::vector<Problem<Real>>& across_branches() const;

  // These two are for an impact whose contacts are given.
  virtual bool has_neighbours() const { return true; }
  virtual bool breaks_restitution(const Output& got, const Rule& rule) const;

 private:
  struct Neighbour {
    const Problem<Real>& in;
    Target answer;
    Lazy<Target> with_scale{};
  };

  std::vector<Neighbour> find_neighbours() const;
  bool fits(Neighbour& near, const Output& got, const Rule& rule, const Judgement& judgement) const;

  const Input& in_;
  int bits_;
  mutable Lazy<std::vector<Problem<Real>>> across_branches_;
  Lazy<std::vector<Neighbour>> neighbours_;
  Lazy<SpeedRanges> speed_ranges_;
};

inline void decide(Judgement& judgement, Verdict verdict, std::string_view note = {}) {
  judgement.verdict = verdict;
  judgement.note = note;
}

}  // namespace impulseref::judge
