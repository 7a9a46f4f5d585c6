// A ray runs along (-0.6, 0.8, 0) from 3 above the face x = 1 of a tall box, which it meets after 5.
#include <ode/ode.h>

#include <cstdio>

int main() {
  dInitODE();
  const dReal planes[] = {1, 0, 0, 1, -1, 0, 0, 1, 0, 1, 0, 9, 0, -1, 0, 9, 0, 0, 1, 1, 0, 0, -1, 1};
  const dReal points[] = {-1, -9, -1, 1, -9, -1, -1, 9, -1, 1, 9, -1, -1, -9, 1, 1, -9, 1, -1, 9, 1, 1, 9, 1};
  const unsigned faces[] = {4, 1, 3, 7, 5, 4, 0, 4, 6, 2, 4, 2, 6, 7, 3,
                            4, 0, 1, 5, 4, 4, 4, 5, 7, 6, 4, 0, 2, 3, 1};
  dGeomID ray = dCreateRay(nullptr, 10);
  dGeomRaySet(ray, 4, 0, 0, -0.6, 0.8, 0);
  dContactGeom hit{};
  dCollide(ray, dCreateConvex(nullptr, planes, 6, points, 8, faces), 1, &hit, sizeof hit);
  std::printf("distance: got %g, want 5\n", hit.depth);
}
