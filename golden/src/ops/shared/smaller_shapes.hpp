// The part of shrinking that takes things out of shapes and lists.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "impulseref/operations.hpp"

namespace impulseref::golden {

// The list without each half, then each quarter, and so on down to each item. Never empty.
template <class T>
std::vector<std::vector<T>> sublists(const std::vector<T>& items) {
  std::vector<std::vector<T>> lists;
  for (std::size_t run = items.size() / 2; run > 0; run /= 2) {
    for (std::size_t start = 0; start < items.size(); start += run) {
      std::vector<T>& rest = lists.emplace_back();
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (i < start || i >= start + run) rest.push_back(items[i]);
      }
    }
  }
  return lists;
}

// Boldest first. Some may be invalid, or no simpler.
std::vector<Shape2<double>> smaller_shapes(const Shape2<double>& shape);
std::vector<AnyShape3<double>> smaller_shapes(const AnyShape3<double>& shape);

// Adds to `found` the input with each smaller shape in place of `shape`, which is a member of it.
template <class In, class Shape>
void add_with_smaller_shapes(std::vector<Input>& found, In& in, Shape& shape) {
  for (Shape& other : smaller_shapes(shape)) {
    std::swap(shape, other);
    found.emplace_back(in);
    std::swap(shape, other);
  }
}

// Nested ones too.
std::size_t compounds_in(const Shape2<double>& shape);
std::size_t compounds_in(const AnyShape3<double>& shape);

}  // namespace impulseref::golden
