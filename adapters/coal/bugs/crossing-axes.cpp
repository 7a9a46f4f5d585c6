// Capsules along z and y cross at the origin, so the only short way out is along x.
#include <coal/distance.h>
#include <coal/shape/geometric_shapes.h>

#include <cstdio>

int main() {
  const coal::Capsule capsule(0.5, 2);
  const coal::Transform3s z_onto_y(coal::Quatf(1, 1, 0, 0).normalized());
  coal::DistanceResult result;
  coal::distance(&capsule, coal::Transform3s(), &capsule, z_onto_y, coal::DistanceRequest(), result);
  std::printf("x of the normal: got %g, want 1\n", std::abs(result.normal.x()));
}
