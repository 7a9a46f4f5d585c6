// JudgeHooks::describe, for each kind of operation.
#pragma once

#include "patterns/description.hpp"

namespace impulseref::judge {

void describe_planar_mass(const Observation& seen, Description& description);
void describe_solid_mass(const Observation& seen, Description& description);
void describe_contact(const Observation& seen, Description& description);
void describe_cast(const Observation& seen, Description& description);
void describe_impact(const Observation& seen, Description& description);

// A vector's components, as terms. Those that it lacks are 0.
inline std::vector<Term> components_of(const Numbers& v) {
  return {{"along x", Vec3<double>{v.x[0], 0, 0}},
          {"along y", Vec3<double>{0, v.x[1], 0}},
          {"along z", Vec3<double>{0, 0, v.x[2]}}};
}

}  // namespace impulseref::judge
