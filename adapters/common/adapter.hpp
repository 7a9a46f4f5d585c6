// The line protocol that every C++ adapter shares: a hello, then one result for each case read.
#pragma once

#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

namespace adapter {

using Json = nlohmann::json;

// Thrown for a case that the engine cannot stage. Any other exception becomes an `error` result.
struct Skip : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Whether to leave iterations, thresholds and margins as the engine ships them, to show what they change.
inline bool at_defaults() {
  static const bool asked = std::getenv("ENGINE_DEFAULTS") != nullptr;
  return asked;
}

// Takes a case's `in` and returns the result's `out`.
using Operation = std::function<Json(const Json&)>;
using Operations = std::map<std::string, Operation>;

// A result without its id.
inline Json attempt(const std::function<Json()>& answer) {
  try {
    return {{"out", answer()}};
  } catch (const Skip& skip) {
    return {{"skip", skip.what()}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

// Flushes, so that a crash loses no finished result.
inline void send(const Json& record) {
  std::cout << record.dump(-1, ' ', false, Json::error_handler_t::replace) << std::endl;
}

inline Json respond(const Json& record, const Operations& operations) {
  Json result = attempt([&] {
    const std::string op = record.at("op");
    const auto found = operations.find(op);
    if (found == operations.end()) throw Skip("the engine has no " + op);
    return found->second(record.at("in"));
  });
  result["id"] = record.at("id");
  return result;
}

// Answers standard input until it ends, and returns the exit status.
inline int serve(Json hello, const Operations& operations) {
  for (const auto& operation : operations) hello["ops"].push_back(operation.first);
  hello["edition"] = 2;
  send(hello);
  int status = 0;
  std::string line;
  for (long number = 1; std::getline(std::cin, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const Json record = Json::parse(line, nullptr, false);
    if (record.contains("id")) {
      send(respond(record, operations));
    } else {
      std::cerr << "standard input:" << number << ": not a case: expected a JSON object with an id\n";
      status = 2;
    }
  }
  return status;
}

}  // namespace adapter
