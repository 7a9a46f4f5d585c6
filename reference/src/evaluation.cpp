#include "evaluation.hpp"

#include "quaternion.hpp"

namespace impulseref::reference {

Extent measure_placed(AnyShape3<double> shape) {
  const auto place = [](auto& part, const Path&) {
    for (Vec3<double>& v : part.vertices)
      v = rotated(part.rotation.value_or(Quat<double>{}), v) + part.center.value_or(Vec3<double>{});
    part.center.reset();
    part.rotation.reset();
  };
  for_each_part<Hull>(shape, place);
  for_each_part<Mesh>(shape, place);
  return measure_unposed(shape);
}

}  // namespace impulseref::reference
