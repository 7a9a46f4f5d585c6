// The physical unit of a field, and what becomes of the field when the world is moved or turned.
#pragma once

#include <cstdint>

namespace impulseref {

enum class Geometry : std::uint8_t {
  fixed,        // a number, or a measure along a shape's own axes
  position,     // turns and shifts
  vector,       // turns
  velocity,     // turns, and gains the observer's
  spin,         // turns, but is not inverted through a point; in the plane, a number about z
  tensor,       // turns on both sides; in the plane, a number about z
  orientation,  // a quaternion
};

struct Unit {
  std::int8_t mass = 0, length = 0, time = 0;  // exponents
  Geometry geometry = Geometry::fixed;
  bool operator==(const Unit&) const = default;
};

namespace units {

inline constexpr Unit none{};
inline constexpr Unit mass{1, 0, 0};
inline constexpr Unit length{0, 1, 0};
inline constexpr Unit mass_per_area{1, -2, 0};
inline constexpr Unit mass_per_volume{1, -3, 0};
inline constexpr Unit position{0, 1, 0, Geometry::position};
inline constexpr Unit displacement{0, 1, 0, Geometry::vector};
inline constexpr Unit direction{0, 0, 0, Geometry::vector};
inline constexpr Unit orientation{0, 0, 0, Geometry::orientation};
inline constexpr Unit velocity{0, 1, -1, Geometry::velocity};
inline constexpr Unit acceleration{0, 1, -2, Geometry::vector};
inline constexpr Unit duration{0, 0, 1};
inline constexpr Unit spin{0, 0, -1, Geometry::spin};
inline constexpr Unit impulse{1, 1, -1, Geometry::vector};
inline constexpr Unit inertia{1, 2, 0, Geometry::tensor};
inline constexpr Unit inertia_per_mass{0, 2, 0, Geometry::tensor};

}  // namespace units

}  // namespace impulseref
