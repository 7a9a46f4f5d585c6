// What the operations' checks share. Each throws Refusal.
#pragma once

#include <string>

#include "impulseref/reference/reference.hpp"

namespace impulseref::reference {

void validate_shape(const Shape2<double>& shape, const Path& path);
// Refuses what has no mass too.
void validate_solid(const AnyShape3<double>& shape, const Path& path);
// Refuses a compound too.
void validate_convex(const Shape2<double>& shape, const Path& path);
// The `a` and `b` of a contact or a cast.
void validate_pair(const Shape2<double>& a, const Shape2<double>& b);
void validate_pair(const AnyShape3<double>& a, const AnyShape3<double>& b);

void validate_polygon(const Polygon<double>& polygon, const Path& path);
void validate_mesh(const Mesh<double>& mesh, const Path& path);
// As bend_by_rounding(), for one valid polygon, and for the widest seam of a valid mesh.
Magnitude bend_of(const Polygon<double>& polygon);
Magnitude seam_of(const Mesh<double>& mesh);

// Rounding can take a thin rod's least moment below 0. One frictionless impulse still has an answer then.
enum class Definite : std::uint8_t { but_for_rounding, strictly };
void validate_inertia(const Body3<double>& body, const std::string& field, Definite definite);

}  // namespace impulseref::reference
