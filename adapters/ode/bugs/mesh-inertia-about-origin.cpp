// A dMass keeps its inertia about the origin. For this tetrahedron the integral of y*y + z*z is 1/30.
#include <ode/ode.h>

#include <cstdio>

int main() {
  dInitODE();
  const double vertices[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
  const dTriIndex corners[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  dTriMeshDataID data = dGeomTriMeshDataCreate();
  dGeomTriMeshDataBuildDouble(data, vertices, 3 * sizeof(double), 4, corners, 12, 3 * sizeof(dTriIndex));
  dMass mass;
  dMassSetTrimesh(&mass, 1, dCreateTriMesh(nullptr, data, nullptr, nullptr, nullptr));
  std::printf("inertia about x: got %g, want %g\n", mass.I[0], 1.0 / 30);
}
