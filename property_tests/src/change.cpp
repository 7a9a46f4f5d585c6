#include "change.hpp"

#include <algorithm>

namespace impulseref::properties {
namespace {

// The matrix of a rotation, whose quaternion need not be unit.
Tensor matrix_of(const Quat<Real>& q) {
  const Vector u{q.x, q.y, q.z};
  const Bounded w = q.w, factor = 2 / (dot(u, u) + w * w);
  Tensor columns = isotropic(1);
  for (Vector& v : columns) v += factor * cross(u, cross(u, v) + w * v);
  return transposed(columns);
}

Real power(const Real& base, int exponent) {
  if (exponent < 0) return 1 / power(base, -exponent);
  return exponent == 0 ? Real(1) : base * power(base, exponent - 1);
}

// The inverses of vector_of and tensor_of.
void store(const Vector& v, std::span<Bounded> numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = numbers.size() == 1 ? v.z : v[i];
}

void store(const Tensor& m, std::span<Bounded> numbers) {
  if (numbers.size() == 1) return store(m[2], numbers);
  for (std::size_t row = 0; row < 3; ++row) store(m[row], numbers.subspan(3 * row, 3));
}

// Applies a change to the numbers of one field, by its unit.
class FieldChange {
 public:
  explicit FieldChange(const Change& change)
      : change_(change), rotation_(matrix_of(change.rotation)), matrix_(change.matrix()) {}

  void operator()(std::span<Bounded> numbers, Unit unit) const {
    const Bounded factor =
        power(change_.mass, unit.mass) * power(change_.length, unit.length) * power(change_.time, unit.time);
    for (Bounded& x : numbers) x = factor * x;
    switch (unit.geometry) {
      case Geometry::fixed:
        return;
      case Geometry::position:
        return store(matrix_ * vector_of(numbers) + change_.shift, numbers);
      case Geometry::vector:
        return store(matrix_ * vector_of(numbers), numbers);
      case Geometry::velocity:
        return store(matrix_ * vector_of(numbers) + change_.boost, numbers);
      case Geometry::spin:
        return store(rotation_ * vector_of(numbers), numbers);
      case Geometry::tensor:
        return store(turned(rotation_, tensor_of(numbers)), numbers);
      case Geometry::orientation:
        return turn_quaternion(numbers);
    }
  }

 private:
  void turn_quaternion(std::span<Bounded> xyzw) const {
    const Quat<Real>& r = change_.rotation;
    const Vector u{r.x, r.y, r.z}, v = vector_of(xyzw.first(3));
    const Bounded& w = xyzw.back();
    store(r.w * v + w * u + cross(u, v), xyzw.first(3));
    xyzw.back() = r.w * w - dot(u, v);
  }

  const Change& change_;
  Tensor rotation_, matrix_;
};

}  // namespace

Tensor Change::matrix() const { return Bounded(inverted ? -1 : 1) * matrix_of(rotation); }

Exact Change::of(const Exact& in) const {
  const FieldChange apply(*this);
  Exact out = in;
  // Vertices in a shape's own frame move and turn with its pose, but no pose can mirror them.
  const auto complete_pose = [&](auto& shape, const Path&) {
    if (!shape.is_posed()) return;
    shape.center = shape.center.value_or(Vec3<Real>{});
    shape.rotation = shape.rotation.value_or(Quat<Real>{});
    for (Vec3<Real>& v : shape.vertices) v = inverted ? -v : v;
  };
  for_each_part<Hull>(out, complete_pose);
  for_each_part<Mesh>(out, complete_pose);
  // A rotation that is left out must turn too.
  if (!(rotation == Quat<Real>{})) {
    const auto give_rotation = [](auto& shape, const Path&) {
      shape.rotation = shape.rotation.value_or(Quat<Real>{});
    };
    for_each_part<Box>(out, give_rotation);
    for_each_part<Ellipsoid>(out, give_rotation);
    for_each_part<Body3>(out, [](Body3<Real>& body, const Path&) {
      if (body.principal) body.rotation = body.rotation.value_or(Quat<Real>{});
    });
  }
  // An inertia in a body's own axes does not.
  std::vector<const void*> in_own_axes;
  for_each_part<Body3>(out, [&](const Body3<Real>& body, const Path&) {
    if (body.rotation) in_own_axes.push_back(&body.inertia);
  });
  for_each_leaf(out, [&](auto& leaf, Role, const Path& path) {
    std::vector<Bounded> numbers;
    for_each_component(leaf, [&](const Real& x, const Path&) { numbers.emplace_back(x); });
    Unit unit = path.unit;
    if (std::find(in_own_axes.begin(), in_own_axes.end(), &leaf) != in_own_axes.end())
      unit.geometry = Geometry::fixed;
    apply(numbers, unit);
    for_each_component(leaf, [next = numbers.begin()](Real& x, const Path&) mutable { x = next++->value; });
  });
  return out;
}

Result Change::of(const Result& result) const {
  const FieldChange apply(*this);
  Result out = result;
  for (const Quantity& q : result.layout->quantities)
    apply(std::span(out.values).subspan(q.offset, q.count), q.unit);
  return out;
}

}  // namespace impulseref::properties
