// A small ball is moved from above a cube to below it.
#include <fcl/narrowphase/continuous_collision.h>

#include <cstdio>

int main() {
  const fcl::Boxd cube(2, 2, 2);
  const fcl::Sphered ball(0.1);
  const auto at = [](double z) { return fcl::Transform3d(fcl::Translation3d(0, 0, z)); };
  fcl::ContinuousCollisionRequestd request;
  request.ccd_solver_type = fcl::CCDC_CONSERVATIVE_ADVANCEMENT;
  fcl::ContinuousCollisionResultd result;
  fcl::continuousCollide(&cube, at(0), at(0), &ball, at(3), at(-5), request, result);
  std::printf("collisions: got %d, want 1\n", static_cast<int>(result.is_collide));
}
