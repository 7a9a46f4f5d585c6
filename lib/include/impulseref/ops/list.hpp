// The one list of the operations. A new one goes at the end, since the values of Op are released.
#pragma once

#include "impulseref/ops/cast2d.hpp"
#include "impulseref/ops/cast3d.hpp"
#include "impulseref/ops/collide2d.hpp"
#include "impulseref/ops/contact2d.hpp"
#include "impulseref/ops/contact3d.hpp"
#include "impulseref/ops/impulse2d.hpp"
#include "impulseref/ops/impulse3d.hpp"
#include "impulseref/ops/mass2d.hpp"
#include "impulseref/ops/mass3d.hpp"
#include "impulseref/ops/motion2d.hpp"
#include "impulseref/ops/motion3d.hpp"
#include "impulseref/ops/simultaneous2d.hpp"
#include "impulseref/ops/simultaneous3d.hpp"

// Calls X(name, input struct, argument) for each.
#define IMPULSEREF_OPERATIONS(X, argument)    \
  X(mass2d, Mass2d, argument)                 \
  X(contact2d, Contact2d, argument)           \
  X(impulse2d, Impulse2d, argument)           \
  X(collide2d, Collide2d, argument)           \
  X(simultaneous2d, Simultaneous2d, argument) \
  X(mass3d, Mass3d, argument)                 \
  X(contact3d, Contact3d, argument)           \
  X(impulse3d, Impulse3d, argument)           \
  X(simultaneous3d, Simultaneous3d, argument) \
  X(motion2d, Motion2d, argument)             \
  X(motion3d, Motion3d, argument)             \
  X(cast2d, Cast2d, argument)                 \
  X(cast3d, Cast3d, argument)
