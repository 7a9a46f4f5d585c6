// A ball strikes two more in a row, without bounce. All three should leave at a third of its speed.
#include <ode/ode.h>

#include <cstdio>

int main() {
  dInitODE();
  dWorldID world = dWorldCreate();
  const dBodyID balls[] = {dBodyCreate(world), dBodyCreate(world), dBodyCreate(world)};
  dBodySetLinearVel(balls[0], 1, 0, 0);
  for (int i = 1; i < 3; ++i) {
    dBodySetPosition(balls[i], 2 * i, 0, 0);
    dContact contact{};
    contact.geom.pos[0] = 2 * i - 1;
    contact.geom.normal[0] = 1;
    dJointAttach(dJointCreateContact(world, nullptr, &contact), balls[i], balls[i - 1]);
  }
  dWorldStep(world, 0.01);
  std::printf("speed of the last ball: got %g, want %g\n", dBodyGetLinearVel(balls[2])[0], 1.0 / 3);
}
