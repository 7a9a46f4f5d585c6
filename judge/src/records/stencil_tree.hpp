// The stencils of a log's forms of record, as a tree of what they begin with, so that no number is read
// twice.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "stencil.hpp"

namespace impulseref::judge::records {

class StencilTree {
 public:
  // As Stencil::fill(). False too if the text has none of the forms.
  bool read(std::string_view text, int bits, Record& record);

  void add(std::unique_ptr<Stencil> stencil);
  // Tells it of a record that it could not read, and that was read in full.
  void learn(std::string_view text);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  // A hole, or the ending of a stencil.
  struct Step : Stencil::Hole {
    std::unique_ptr<Stencil> ends{};
    std::uint32_t next = none, other = none;  // where to go on if it fits, and if not
  };

  std::vector<Step> steps_;
  std::vector<Stencil::Part> parts_;
  std::size_t misses_ = 0;
};

}  // namespace impulseref::judge::records
