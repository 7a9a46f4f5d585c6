// Impulses j > 0 that leave w = G M^-1 G^T j - rise > 0 with j.w very small, by Mehrotra's interior-point
// method. M is diagonal. Redundant contacts and ties only slow it a little.
#pragma once

#include <optional>
#include <vector>

#include "sparse.hpp"

namespace impulseref::reference::pile {

class InteriorPoint {
 public:
  // An entry of G has a contact for its row and a coordinate for its column. Every contact needs one.
  InteriorPoint(std::vector<Entry> g, Column masses, Column rises);

  // Until j.w is below 2^(-2 bits) of the impact's energy. False if it does not get there.
  bool search(long bits);

  const Column& impulses() const { return j_; }

  // For an output that is c times the coordinates' speeds: how it answers to an error in each contact's
  // speed, and then in each coordinate's.
  std::vector<double> adjoint(const Column& c) const;

 private:
  struct Step {
    Column j, w;
  };

  Column speeds() const;
  Step step_toward(const Column& products, const Column& shortfall) const;
  Floating longest(const Step& step) const;

  // The unknowns of the linear systems are the contacts, and then the coordinates.
  std::vector<Entry> g_;
  Column masses_, rises_, j_, w_;
  SparseFactors factors_;
};

}  // namespace impulseref::reference::pile
