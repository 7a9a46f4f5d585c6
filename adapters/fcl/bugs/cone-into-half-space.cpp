// A cone of height 4 about the origin. Its apex, at z = 2, is 0.5 deep in the half space above z = 1.5.
#include <fcl/narrowphase/collision.h>

#include <cstdio>

int main() {
  const fcl::Coned cone(1, 4);
  const fcl::Halfspaced ceiling(0, 0, -1, -1.5);
  const fcl::Transform3d unmoved = fcl::Transform3d::Identity();
  fcl::CollisionResultd result;
  fcl::collide(&cone, unmoved, &ceiling, unmoved, fcl::CollisionRequestd(1, true), result);
  std::printf("contacts: got %zu, want 1\n", result.numContacts());
}
