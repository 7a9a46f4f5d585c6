// A cube of side 2, as a Convex and as a Box.
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/convex.h>

#include <cstdio>

int main() {
  const fcl::Boxd box(2, 2, 2);
  const auto corners = std::make_shared<std::vector<fcl::Vector3d>>();
  for (int i = 0; i < 8; ++i) corners->emplace_back(i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i / 4 * 2 - 1);
  const std::vector<int> faces{4, 0, 2, 3, 1, 4, 4, 5, 7, 6, 4, 0, 1, 5, 4,
                               4, 2, 6, 7, 3, 4, 0, 4, 6, 2, 4, 1, 3, 7, 5};
  const fcl::Convexd convex(corners, 6, std::make_shared<std::vector<int>>(faces), true);
  std::printf("inertia: got %g, want %g\n", convex.computeMomentofInertia()(0, 0),
              box.computeMomentofInertia()(0, 0));
}
