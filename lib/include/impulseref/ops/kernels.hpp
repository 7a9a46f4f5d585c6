// Every operation's kernel: `solve(input)`.
#pragma once

#include "impulseref/ops/kernels/cast2d.hpp"
#include "impulseref/ops/kernels/cast3d.hpp"
#include "impulseref/ops/kernels/collide2d.hpp"
#include "impulseref/ops/kernels/contact2d.hpp"
#include "impulseref/ops/kernels/contact3d.hpp"
#include "impulseref/ops/kernels/impulse2d.hpp"
#include "impulseref/ops/kernels/impulse3d.hpp"
#include "impulseref/ops/kernels/mass2d.hpp"
#include "impulseref/ops/kernels/mass3d.hpp"
#include "impulseref/ops/kernels/motion2d.hpp"
#include "impulseref/ops/kernels/motion3d.hpp"
#include "impulseref/ops/kernels/simultaneous2d.hpp"
#include "impulseref/ops/kernels/simultaneous3d.hpp"
