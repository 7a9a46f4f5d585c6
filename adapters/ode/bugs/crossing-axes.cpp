// Capsules along z and x cross at the origin, so the only short way out is along y.
#include <ode/ode.h>

#include <cstdio>

int main() {
  dInitODE();
  dGeomID along_z = dCreateCapsule(nullptr, 0.5, 2);
  dGeomID along_x = dCreateCapsule(nullptr, 0.5, 2);
  const dMatrix3 z_onto_x = {0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0};
  dGeomSetRotation(along_x, z_onto_x);
  dContactGeom contact{};
  dCollide(along_z, along_x, 1, &contact, sizeof contact);
  std::printf("y of the normal: got %g, want 1\n", dFabs(contact.normal[1]));
}
