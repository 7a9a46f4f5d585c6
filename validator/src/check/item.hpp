// One record on its way through `check`: read, then judged. Both steps are safe on many threads.
#pragma once

#include <optional>
#include <string>

#include "../input/blocks.hpp"
#include "impulseref/golden/corpus.hpp"
#include "impulseref/validator/assess.hpp"

namespace impulseref::validator {

// What the command line asks of every record.
struct Criteria {
  Standard standard;
  Selection selection;  // without the shard
  Shard shard;
  std::uint64_t line = 0;  // only the record that starts here; 0 for all

  int bits_for(const Block& block) const;
};

struct Item {
  enum class State : std::uint8_t {
    ready,
    left_out,  // by the selection
    foreign,   // an object that is no record of ours, such as an engine's own log entry
    faulty,    // an `error`, as from an engine that sent nonsense
    invalid    // an `error` too, and input that we cannot use
  };

  State state = State::ready;
  std::string fault, faulty_field;
  bool by_id = false;                    // a result without an `in`
  const golden::Entry* entry = nullptr;  // of such a result
  std::size_t id_hash = 0;
  judge::Record record;

  void refuse(State why, std::string message, std::string field = {});
};

// Every id of ours, golden or generated, starts with its operation.
inline std::optional<Op> op_named_in(std::string_view id) {
  return from_name<Op>(id.substr(0, id.find('/')));
}

void read_item(const Criteria& criteria, const Block& block, std::size_t index, Item& item);

// Adds the item's outcome, if it has one. Its state may still turn `faulty` or `invalid`.
void judge_item(const Criteria& criteria, const Block& block, std::size_t index, Item& item, Tally& tally);

}  // namespace impulseref::validator
