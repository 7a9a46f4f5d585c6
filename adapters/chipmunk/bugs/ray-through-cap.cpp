// A ray starts left of a capsule, enters its left cap at (-0.8, 0.6), and leaves through its top at (0.8, 1).
#include <chipmunk/chipmunk.h>

#include <cstdio>

int main() {
  cpShape* capsule = cpSegmentShapeNew(cpBodyNewStatic(), cpv(0, 0), cpv(4, 0), 1);
  cpShapeCacheBB(capsule);
  cpSegmentQueryInfo hit{};
  cpShapeSegmentQuery(capsule, cpv(-2.8, 0.1), cpv(5.2, 2.1), 0, &hit);
  std::printf("x of the hit: got %g, want -0.8\n", hit.point.x);
}
