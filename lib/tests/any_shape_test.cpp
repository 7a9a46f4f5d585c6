// AnyShape3 holds the further solids, and stays a Shape3 to the code that was written for six.
#include <gmock/gmock.h>

#include "impulseref/operations.hpp"

namespace impulseref {
namespace {

using Shape = AnyShape3<double>;

const Cone<double> a_cone{{0, 0, 0}, {0, 2, 0}, 1};
const Sphere<double> a_ball{{1, 2, 3}, 4};

std::string_view type_of(const Shape& shape) {
  return visit_shape([]<class S>(const S&) { return Fields<S>::type; }, shape);
}

TEST(AnyShape, AFurtherSolidIsNoValidShape3) {
  const Shape shape = a_cone;
  EXPECT_EQ(type_of(shape), "cone");
  EXPECT_EQ(shape_if<Compound3<double>>(shape), nullptr);
  EXPECT_THAT(std::get<Compound3<double>>(shape).parts, testing::IsEmpty());
  EXPECT_FALSE(shape == Shape3<double>(Compound3<double>{}));
  EXPECT_TRUE(convert<double>(convert<float>(shape)) == shape);
}

TEST(AnyShape, AssigningToItAsAShape3ReplacesIt) {
  Shape shape = a_cone;
  Shape3<double>& released = shape;
  released = a_ball;
  EXPECT_EQ(type_of(shape), "sphere");
  EXPECT_TRUE(shape == Shape(a_ball));
}

TEST(AnyShape, ACompoundOfReleasedShapesIsACompound3) {
  const Shape plain = AnyCompound3<double>{{a_ball, AnyCompound3<double>{{a_ball}}}};
  EXPECT_EQ(std::get<Compound3<double>>(plain).parts.size(), 2U);
  const Shape mixed = AnyCompound3<double>{{a_ball, AnyCompound3<double>{{a_cone}}}};
  EXPECT_TRUE(parts_of(parts_of(mixed).at(1)).at(0) == Shape(a_cone));
}

TEST(AnyShape, TheVerticesOfAPosedHullAreNoCoordinates) {
  const auto coordinates = [](const Hull<double>& hull) {
    std::vector<double> found;
    for_each_number(hull, [&](double x, Role role, const Path&) {
      if (role == Role::coordinate) found.push_back(x);
    });
    return found;
  };
  EXPECT_THAT(coordinates({{{1, 2, 3}}}), testing::ElementsAre(1, 2, 3));
  EXPECT_THAT(coordinates({{{1, 2, 3}}, Vec3<double>{4, 5, 6}}), testing::ElementsAre(4, 5, 6));
}

}  // namespace
}  // namespace impulseref
