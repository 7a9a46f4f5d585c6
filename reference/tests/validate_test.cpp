#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "impulseref/reference/reference.hpp"

namespace impulseref::reference {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// "field: cause", or empty if the input is valid.
std::string fault(const Input& in) {
  try {
    validate(in);
    return "";
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

template <class In, class Change>
std::string fault_with(In in, const Change& change) {
  change(in);
  return fault(in);
}

const Impulse2d<double> impact{{0, 0, {0, -1}, {}, 0}, {1, 1, {1, 1}, {0, -1}, 0}, {0, 0}, {0, 1}, 1};

TEST(Validate, NamesTheFieldThatIsOutOfRange) {
  EXPECT_EQ(fault(impact), "");
  EXPECT_EQ(fault_with(impact, [](auto& in) { in.b.mass = -2; }), "b.mass: must not be negative, but is -2");
  EXPECT_THAT(fault_with(impact, [](auto& in) { in.restitution = 1.5; }),
              StartsWith("restitution: must be between"));
  EXPECT_THAT(fault_with(impact, [](auto& in) { in.normal = {}; }), StartsWith("normal: must not be zero"));
  EXPECT_THAT(fault_with(impact, [](auto& in) { in.a.velocity.y = std::nan(""); }),
              StartsWith("a.velocity.1: must be finite"));
  const Compound2<double> parts{{Circle<double>{{}, 1}, Circle<double>{{}, -1}}};
  EXPECT_THAT(fault(Mass2d<double>{parts, 1}), StartsWith("shape.parts.1.radius: must not be negative"));
  EXPECT_THAT(fault(Mass2d<double>{Compound2<double>{}, 1}), StartsWith("shape.parts: "));
  EXPECT_THAT(fault(Contact2d<double>{Circle<double>{}, Compound2<double>{{Circle<double>{}}}}),
              StartsWith("b.type: "));
  EXPECT_THAT(fault(Contact3d<double>{Box<double>{}, Sphere<double>{}}), StartsWith("a.type: "));
}

TEST(Validate, RefusesALawThatCannotBeApplied) {
  Impulse2d<double> pinned = impact;
  pinned.b.mass = 0;
  EXPECT_EQ(fault(pinned), "");
  EXPECT_THAT(fault_with(pinned, [](auto& in) { in.friction = 0.5; }), HasSubstr("singular"));
  EXPECT_THAT(fault_with(pinned, [](auto& in) { in.law = Law::tangential; }), HasSubstr("singular"));
  pinned.a.inertia = 1;
  EXPECT_EQ(fault_with(pinned, [](auto& in) { in.friction = 0.5; }), "");
  EXPECT_THAT(fault_with(impact, [](auto& in) { in.tangential_restitution = 0.5; }),
              StartsWith("tangential_restitution: "));
}

std::string polygon_fault(std::vector<Vec2<double>> vertices) {
  return fault(Mass2d<double>{Polygon<double>{std::move(vertices), 0}, 1});
}

TEST(Validate, PolygonsMustBeConvex) {
  EXPECT_EQ(polygon_fault({{0, 0}, {1, 0}, {2, 0}, {2, 0}, {0, 1}, {0, 0}}), "");
  EXPECT_EQ(polygon_fault({{0, 0}, {0, 1}, {1, 0}}), "");
  EXPECT_THAT(polygon_fault({{0, 0}, {2, 0}, {2, 2}, {1, 1.9}, {0, 2}}), HasSubstr("concave at vertex 3"));
  EXPECT_THAT(polygon_fault({{0, 0}, {1, 1}, {1, 0}, {0, 1}}), HasSubstr("not convex"));
  EXPECT_THAT(polygon_fault({{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}}), HasSubstr("more than once"));
  EXPECT_THAT(polygon_fault({{0, 0}, {2, 0}, {1, 0}, {3, 0}, {0, 1}}), HasSubstr("not convex"));
  EXPECT_THAT(polygon_fault({{0, 0}, {1, 1}, {2, 2}}), HasSubstr("no area"));
  EXPECT_THAT(polygon_fault({}), HasSubstr("at least 3"));
}

TEST(Validate, RoundingMayBendAPolygon) {
  const auto dented = [](double depth) {
    return polygon_fault({{0, 0}, {1, depth}, {2, 0}, {2, 2}, {0, 2}});
  };
  EXPECT_EQ(dented(0x1p-23), "");
  EXPECT_EQ(dented(1e-16), "");
  EXPECT_THAT(dented(0x1p-17), HasSubstr("concave at vertex 1"));
  EXPECT_THAT(dented(1e-9), HasSubstr("concave at vertex 1")) << "no rounding to binary32 gives this";
  EXPECT_THAT(polygon_fault({{4e6, 0}, {4e6 + 2, 1}, {4e6 + 4, 0}, {4e6 + 2, 4}}), HasSubstr("concave"));

  // The last vertex was meant to be the first, and has overshot it.
  const Polygon<double> closed{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1 - 1e-16, 1e-16}}, 1};
  EXPECT_EQ(polygon_fault(closed.vertices), "");
  EXPECT_NEAR(certify(Mass2d<double>{closed, 1}).values[0].to_double(),
              2 + 4 * std::sqrt(2) + std::numbers::pi, 1e-14);

  std::vector<Vec2<double>> disc;
  disc.reserve(10'000);
  for (int i = 0; i < 10'000; ++i) {
    disc.push_back({static_cast<float>(9 + std::cos(i * std::numbers::pi / 5000)),
                    static_cast<float>(std::sin(i * std::numbers::pi / 5000))});
  }
  EXPECT_EQ(polygon_fault(disc), "");
}

void add_tetrahedron(Mesh<double>& mesh, double corner, double side, bool inward) {
  const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
  const Vec3<double> o{corner, corner, corner};
  mesh.vertices.insert(mesh.vertices.end(), {o, o + Vec3<double>{side, 0, 0}, o + Vec3<double>{0, side, 0},
                                             o + Vec3<double>{0, 0, side}});
  for (const Triangle& t : {Triangle{0, 2, 1}, Triangle{0, 1, 3}, Triangle{1, 2, 3}, Triangle{2, 0, 3}}) {
    mesh.triangles.push_back({at + t[0], at + t[inward ? 2 : 1], at + t[inward ? 1 : 2]});
  }
}

TEST(Validate, MeshesMustBeClosedAndWoundOneWay) {
  Mesh<double> solid;
  add_tetrahedron(solid, 0, 6, false);
  const auto mesh_fault = [&](const auto& change) {
    Mesh<double> mesh = solid;
    change(mesh);
    return fault(Mass3d<double>{mesh, 1});
  };
  EXPECT_THAT(mesh_fault([](auto& m) { m.triangles.pop_back(); }),
              StartsWith("shape.triangles: the mesh is open"));
  EXPECT_THAT(mesh_fault([](auto& m) { m.triangles[0] = {0, 1, 2}; }), HasSubstr("inconsistently wound"));
  EXPECT_THAT(mesh_fault([](auto& m) { m.triangles[1][2] = 4; }),
              StartsWith("shape.triangles.1: there is no vertex 4"));
  EXPECT_THAT(mesh_fault([](auto& m) { m.vertices[3].z = 0, m.vertices[3].x = 1; }), HasSubstr("no volume"));
  EXPECT_THAT(mesh_fault([](auto& m) { add_tetrahedron(m, 10, 1, true); }),
              HasSubstr("inconsistently wound"));
  EXPECT_EQ(mesh_fault([](auto& m) { add_tetrahedron(m, 1, 1, true); }), "");
  EXPECT_EQ(mesh_fault([](auto& m) { m.vertices.push_back(m.vertices[0]), m.triangles[0][0] = 4; }), "");

  Mesh<double> inward;
  add_tetrahedron(inward, 0, 6, true);
  EXPECT_EQ(fault(Mass3d<double>{inward, 1}), "");
  EXPECT_EQ(decimals(certify(Mass3d<double>{inward, 1}))[0], "36");
}

TEST(Validate, TensorsMustBeSymmetricToWithinRoundingAndDefinite) {
  const auto tensor_fault = [](double upper, double lower) {
    Impulse3d<double> in{{}, {1, {{{2, upper, 0}, {lower, 2, 0}, {0, 0, 2}}}, {}, {}, {}}, {}, {0, 0, 1}, 1};
    return fault(in);
  };
  EXPECT_EQ(tensor_fault(0.1, std::nextafter(0.1, 1)), "");
  EXPECT_EQ(tensor_fault(0.1F, std::nextafter(0.1F, 1.0F)), "");
  EXPECT_THAT(tensor_fault(0.1, 0.1 + 1e-9), StartsWith("b.inertia: the tensor is not symmetric"));
  EXPECT_THAT(tensor_fault(2, 2), StartsWith("b.inertia: the tensor is not positive definite"));
  EXPECT_EQ(tensor_fault(2 + 0x1p-22, 2 + 0x1p-22), "") << "a thin rod, rounded";
  EXPECT_THAT(tensor_fault(2.125, 2.125), StartsWith("b.inertia: the tensor is not positive definite"));
}

TEST(Validate, ContactsMustJoinTwoBodiesThatExist) {
  const Simultaneous2d<double> in{{impact.a, impact.b}, {{0, 1, {}, {0, 1}}}, 1};
  EXPECT_EQ(fault(in), "");
  EXPECT_THAT(fault_with(in, [](auto& s) { s.contacts[0].b = 2; }),
              StartsWith("contacts.0.b: there is no body 2"));
  EXPECT_THAT(fault_with(in, [](auto& s) { s.contacts[0].b = 0; }), HasSubstr("itself"));
}

}  // namespace
}  // namespace impulseref::reference
