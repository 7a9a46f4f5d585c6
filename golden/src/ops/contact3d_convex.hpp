// The families of contact3d that have other shapes than spheres and capsules.
#pragma once

#include "family_table.hpp"

namespace impulseref::golden {

void add_convex_contact_families(FamilyTable t);

}  // namespace impulseref::golden
