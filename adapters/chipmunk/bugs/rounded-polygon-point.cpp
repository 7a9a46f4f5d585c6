// A circle overlaps a rounded box by 0.25.
#include <chipmunk/chipmunk.h>

#include <cstdio>

int main() {
  cpBody* body = cpBodyNewStatic();
  cpShape* circle = cpCircleShapeNew(body, 1, cpvzero);
  cpShapeCacheBB(circle);
  cpShape* box = cpBoxShapeNew2(body, cpBBNew(1.25, -1, 3.25, 1), 0.5);
  cpShapeCacheBB(box);
  std::printf("distance: got %g, want -0.25\n", cpShapesCollide(circle, box).points[0].distance);
}
