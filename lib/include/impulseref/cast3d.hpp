// The public name of a kernel's header.
#pragma once

#include "impulseref/ops/kernels/cast3d.hpp"
#include "impulseref/problems.hpp"
