// A collision of two shapes, as right engines might treat it at one precision.
//
// They differ where a second corner nearly touches, where the normal is not unique, and where rounding
// decides whether the shapes touch at all. A result is then excused if it is near one of their treatments, or
// between those that share a normal, and does not leave the shapes sinking at every point.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "lazy.hpp"
#include "ops/shared/restitution.hpp"
#include "treatments.hpp"

namespace impulseref::judge {

class Landing {
 public:
  Landing(const Collide2d<double>& in, int bits);

  // Whether the shapes are apart by more than rounding.
  bool is_apart() const { return distance_ > 0 && !barely_touches_; }
  // Whether two sides meet that both lie along an axis. Equal coordinates round alike, so no rounding can
  // tilt one against the other.
  bool is_square() const { return square_; }

  // Whether right engines differ on the contact's points or its normal.
  bool is_ambiguous() const { return ambiguous_; }
  // Whether the answer alone, with its scale, does not tell what a right engine gives if it finds a contact.
  bool has_several_treatments() const {
    return ambiguous_ || (barely_touches_ && distance_ > 0) || barely_parts();
  }

  // Whether rounding could part the shapes, and the result is that of an engine which found no contact.
  bool may_have_missed(const Output& got, const Judgement& judgement, const Rule& rule) const {
    return barely_touches_ && is_unmoved(got, judgement, rule.tolerance);
  }

  // Whether a right treatment gives about this result. For a landing that has several.
  bool admits(const Output& got, const Judgement& judgement, const Rule& rule) const;

  // Whether the result leaves the contact sinking, or bouncing too fast. For a landing that is not ambiguous.
  bool breaks_restitution(const Output& got, const Rule& rule) const;

 private:
  struct Normal {
    Point unit;
    Magnitude turn;  // the angle by which rounding could turn it
  };
  struct Choice {
    Normal normal;
    Span span;
    Treatments treatments;
    bool may_do_nothing = false;
  };

  // The contact's own normal, and all that right engines might take.
  struct Normals {
    Normal own;
    std::vector<std::pair<Normal, Lazy<Choice>>> choices;
  };
  // The usual few treatments lie among all, so what is near those is near these.
  enum class Breadth : std::uint8_t { usual, all };

  Normals& normals() const;
  bool barely_parts() const;
  std::vector<Normal> normals_of_sides() const;
  std::vector<Normal> normals_in(const Output& got) const;
  Choice choice_along(const Normal& normal, Breadth breadth) const;
  // Whether engines take the normal from the cores' nearest points.
  bool is_round() const;
  Magnitude depth_rounding(const Point& normal) const;
  // Along the impulse that the result shows; 0 if it gives no velocity.
  Point push_in(const Output& got) const;
  // Infinite if the result leaves out too much to tell.
  Magnitude impulse_in(const Output& got) const;
  bool is_between(const Choice& choice, const Output& got, const Judgement& judgement,
                  const Rule& rule) const;
  bool is_unmoved(const Output& got, const Judgement& judgement, Magnitude tolerance) const;
  // At the two ends of a span. Empty if the result leaves out too much to tell.
  std::vector<Parting> partings(const Normal& normal, const Span& span, Magnitude restitution,
                                const Output& got, const Rule& rule) const;
  // Whether both ends are still closing.
  bool sinks(const Normal& normal, const Span& span, const Output& got, const Rule& rule) const;

  Input in_;
  int bits_;
  Magnitude rounding_;    // relative, of a right engine's numbers
  Magnitude coordinate_;  // the largest
  Point origin_;          // the contact point, from which all below is measured
  std::array<Outline, 2> world_, shapes_;
  std::array<Body2<Magnitude>, 2> bodies_;
  Magnitude restitution_, distance_, reach_;
  Magnitude mass_rounding_ = 0;  // relative, of the bodies' masses and inertias
  Point normal_;
  bool ambiguous_ = false, barely_touches_, square_;
  mutable Lazy<Normals> normals_;
};

}  // namespace impulseref::judge
