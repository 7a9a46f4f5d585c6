// What system_test.cpp runs: child MODE [ARGUMENT...]
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>

int main(int argc, char** argv) {
  const std::string mode = argv[1];
  if (mode == "echo") {
    for (std::string line; std::getline(std::cin, line);) std::cout << line << ';';
    std::cerr << "done";
  }
  if (mode == "arguments") {
    for (int i = 2; i < argc; ++i) std::cout << '<' << argv[i] << '>';
  }
  // Grows a file for a minute, or starts a process that does.
  if (mode == "tick") {
    for (int i = 0; i < 6000; ++i) {
      std::ofstream(argv[2], std::ios::app) << '.';
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
  if (mode == "start") return std::system(argv[2]);  // NOLINT(bugprone-command-processor,cert-env33-c)
  return mode == "fail" ? 3 : 0;
}
