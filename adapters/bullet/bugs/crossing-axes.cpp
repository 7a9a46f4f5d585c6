// Capsules along x and y cross at the origin, so the only short way out is along z.
#include <btBulletCollisionCommon.h>

#include <cstdio>

struct Printer : btCollisionWorld::ContactResultCallback {
  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*a*/, int /*part*/,
                           int /*index*/, const btCollisionObjectWrapper* /*b*/, int /*part*/,
                           int /*index*/) override {
    std::printf("z of the normal: got %g, want 1\n", btFabs(point.m_normalWorldOnB.z()));
    return 0;
  }
};

int main() {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btCapsuleShapeX along_x(0.5, 2);
  btCapsuleShape along_y(0.5, 2);
  btCollisionObject a;
  btCollisionObject b;
  a.setCollisionShape(&along_x);
  b.setCollisionShape(&along_y);
  Printer printer;
  btCollisionWorld(&dispatcher, &broadphase, &configuration).contactPairTest(&a, &b, printer);
}
