// What each system's folder must provide. These need no library of ours but that one, so they also run under
// Wine.
#include "../../src/system/process.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include "../../src/system/system.hpp"
#include "impulseref/validator/output_file.hpp"

namespace impulseref::validator {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Ending {
  std::string out, err, how;
};

Ending run(const std::vector<std::string>& command, std::string_view input = "") {
  Process process(command);
  Ending ending;
  while (!process.status()) {
    if (!input.empty()) input.remove_prefix(process.send(input));
    if (input.empty() && process.input_is_open()) process.close_input();
    process.listen(60, !input.empty(), ending.out, ending.err);
  }
  ending.how = describe_status(process.status().value());
  return ending;
}

class Files : public testing::Test {
 protected:
  Files() { fs::create_directory(folder_); }
  ~Files() override { fs::remove_all(folder_); }

  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  std::ptrdiff_t count() const { return std::distance(fs::directory_iterator(folder_), {}); }
  std::string text_of(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
    return text.str();
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("impulseref-" + std::to_string(std::random_device()()));
};

TEST(Process, ExchangesMoreThanAPipeHolds) {
  std::string input, want;
  for (int i = 0; i < 200'000; ++i) {
    input += std::to_string(i) + '\n';
    want += std::to_string(i) + ';';
  }
  const Ending ending = run({CHILD, "echo"}, input);
  EXPECT_TRUE(ending.out == want);
  EXPECT_EQ(ending.err, "done");
  EXPECT_EQ(ending.how, "exited with status 0");
}

TEST(Process, MayEndWithoutReading) {
  EXPECT_EQ(run({CHILD, "fail"}, std::string(1'000'000, 'x')).how, "exited with status 3");
}

TEST(Process, GetsItsArgumentsAsTheyAre) {
  EXPECT_EQ(run({CHILD, "arguments", "a b", "", R"(say "x")", R"(C:\a b\)", R"(\")", "$x & y"}).out,
            R"(<a b><><say "x"><C:\a b\><\"><$x & y>)");
}

TEST(Process, SaysWhatCouldNotBeRun) {
  EXPECT_THAT([] { run({"no-such-adapter"}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("cannot run no-such-adapter: ")));
}

TEST_F(Files, AProcessTakesItsOwnChildrenWithIt) {
  {
    Process process(
        {CHILD, "start", '"' + fs::path(CHILD).make_preferred().string() + "\" tick " + path("ticks")});
    std::string out;
    while (text_of("ticks").empty() && !process.status()) process.listen(0.01, false, out, out);
    ASSERT_FALSE(process.status()) << out;
  }
  std::this_thread::sleep_for(100ms);
  const std::string at_its_end = text_of("ticks");
  std::this_thread::sleep_for(300ms);
  EXPECT_EQ(text_of("ticks"), at_its_end);
}

TEST_F(Files, AreReplacedWholeAndByteForByte) {
  write_whole(path("report"), "a longer one");
  write_whole(path("report"), "a\nb\r\n");
  EXPECT_EQ(text_of("report"), "a\nb\r\n");
  EXPECT_EQ(count(), 1);
  EXPECT_EQ(why_unreadable(path("report")), 0);
  EXPECT_EQ(why_unreadable(path("absent")), ENOENT);
}

TEST_F(Files, ThatCannotBeWrittenAreRefused) {
  EXPECT_THAT([&] { require_writable(path("absent/report")); },
              ThrowsMessage<std::runtime_error>(HasSubstr("No such file")));
  EXPECT_THAT([&] { require_writable(path(".")); },
              ThrowsMessage<std::runtime_error>(HasSubstr("directory")));
  EXPECT_THAT(
      [&] {
        require_apart(path("log"), {path("other"), path("./log")});
      },
      ThrowsMessage<std::runtime_error>(HasSubstr("would replace")));
  EXPECT_NO_THROW(require_apart("-", {"-"}));
}

TEST_F(Files, AFolderHasOneLock) {
  std::atomic<bool> taken = false;
  std::thread other;
  {
    const FolderLock lock(path("list"));
    other = std::thread([&] {
      const FolderLock second(path("list"));
      taken = true;
    });
    std::this_thread::sleep_for(300ms);
    EXPECT_FALSE(taken);
  }
  other.join();
  EXPECT_EQ(count(), 0);
}

}  // namespace
}  // namespace impulseref::validator
