// The ids seen so far, kept compactly: a log may have tens of millions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../system/system.hpp"

namespace impulseref::validator {

class SeenIds {
 public:
  static std::size_t hash_of(std::string_view id);

  // Starts to load the id's slot, which is rarely in the cache.
  void prefetch(std::size_t hash) const { prefetch_memory(&slots_[hash & (slots_.size() - 1)]); }
  // The line on which the id was first seen; 0, having added it, if it is new.
  std::uint64_t add(std::string_view id, std::size_t hash, std::uint64_t line);
  // 0 if it has not been seen.
  std::uint64_t line_of(std::string_view id, std::size_t hash) const {
    return sightings_[slots_[find(id, hash)].sighting].line;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t sighting = 0;  // from 1; 0 if the slot is free
  };
  struct Sighting {
    std::size_t end = 0;  // of its id in `text_`
    std::uint64_t line = 0;
  };

  std::size_t find(std::string_view id, std::size_t hash) const;
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  std::vector<Sighting> sightings_ = std::vector<Sighting>(1);
  std::string text_;
};

}  // namespace impulseref::validator
