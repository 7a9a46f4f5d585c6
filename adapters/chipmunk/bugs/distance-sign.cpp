// A circle overlaps a box by 0.5, and the box is named first.
#include <chipmunk/chipmunk.h>

#include <cstdio>

int main() {
  cpBody* body = cpBodyNewStatic();
  cpShape* box = cpBoxShapeNew(body, 2, 2, 0);
  cpShapeCacheBB(box);
  cpShape* circle = cpCircleShapeNew(body, 1, cpv(1.5, 0));
  cpShapeCacheBB(circle);
  std::printf("distance: got %g, want -0.5\n", cpShapesCollide(box, circle).points[0].distance);
}
