// A short cut for logs, whose records differ only in their numbers and ids.
//
// Once a record has been read in full, its text is known to be sound, and so is any text that differs from it
// only there. Such a record can be read by comparing what lies between the numbers, in half the time.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "impulseref/judge/records.hpp"

namespace impulseref::judge::records {

// The full reader, which throws BadRecord.
void read_in_full(std::string_view text, Record& record, const Reading& reading);

// One form of record, with a hole for each number and id.
class Stencil {
 public:
  struct Hole {
    std::string before;
    bool is_text = false;  // an id in quotes
  };
  // What a record has in a hole.
  struct Part {
    std::string_view text;
    double number;
  };

  // From the text of a record that read_in_full() accepts. Null if it is long, lacks `in` or `out`, or has a
  // number that bears on how the rest is read.
  static std::unique_ptr<Stencil> cut_from(std::string_view text);

  const std::vector<Hole>& holes() const { return holes_; }
  const std::string& ending() const { return ending_; }

  // Fills in a cleared record as read_in_full() would, for up to 53 bits. False if a part does not fit.
  bool fill(std::span<const Part> parts, int bits, Record& record);

 private:
  // Where in the model a hole's part goes.
  template <class T>
  struct Slot {
    std::size_t hole;
    T* place;
  };

  bool find_slots(Record& probe);

  std::vector<Hole> holes_;
  std::string ending_;
  Record model_;
  std::vector<Slot<double>> inputs_, outputs_;
  std::vector<Slot<std::uint32_t>> indices_;
  std::optional<std::size_t> id_;
};

}  // namespace impulseref::judge::records
