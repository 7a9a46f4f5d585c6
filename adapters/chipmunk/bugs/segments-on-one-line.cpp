// Two capsules on the x axis meet end to end.
#include <chipmunk/chipmunk.h>

#include <cstdio>

int main() {
  cpBody* body = cpBodyNewStatic();
  cpShape* left = cpSegmentShapeNew(body, cpv(-2, 0), cpv(0, 0), 1);
  cpShapeCacheBB(left);
  cpShape* right = cpSegmentShapeNew(body, cpv(1, 0), cpv(3, 0), 1);
  cpShapeCacheBB(right);
  std::printf("x of the normal: got %g, want 1\n", cpShapesCollide(left, right).normal.x);
}
