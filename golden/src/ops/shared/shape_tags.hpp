// The tags that follow from shapes.
#pragma once

#include "hooks.hpp"

namespace impulseref::golden {

void add_shape_tags(Tags& tags, const Shape2<double>& shape);
void add_shape_tags(Tags& tags, const AnyShape3<double>& shape);

// Those of both shapes, and of the distance between them.
void add_pair_tags(Tags& tags, const Contact2d<double>& pair);
void add_pair_tags(Tags& tags, const Contact3d<double>& pair);

// Those of both shapes, and how the cast ends.
void add_cast_tags(Tags& tags, const Cast2d<double>& cast);
void add_cast_tags(Tags& tags, const Cast3d<double>& cast);

}  // namespace impulseref::golden
