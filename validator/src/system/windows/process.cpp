// An adapter runs in a job object, which ends all that it started when we close it, however we die. Windows
// cannot wait for an anonymous pipe, so a thread serves each of the three.
#include "../process.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "handle.hpp"

namespace impulseref::validator {
namespace {

constexpr std::size_t buffer_bytes = 65536;

// As the C runtime splits a command line: backslashes are special only before a quote.
std::string quoted_word(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') text.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, '\\') + '"';
}

struct Pipe {
  Handle ours, theirs;

  explicit Pipe(bool we_read) {
    HANDLE source = nullptr, sink = nullptr;
    if (CreatePipe(&source, &sink, nullptr, 0) == 0)
      throw std::runtime_error("cannot start the adapter: " + last_error());
    ours.reset(we_read ? source : sink);
    theirs.reset(we_read ? sink : source);
    SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
};

}  // namespace

struct Process::Handles {
  Handle job{CreateJobObjectA(nullptr, nullptr)}, process;
  std::vector<std::thread> threads;

  std::mutex turn;
  std::condition_variable changed;
  std::string unsent, out, err;
  bool input_is_open = true, stopping = false;
  int open_outputs = 2;
  std::optional<int> exit_code;

  template <class Change>
  void update(const Change& change) {
    const std::lock_guard lock(turn);
    change();
    changed.notify_all();
  }

  void write_from_queue(Handle pipe) {
    for (;;) {
      std::unique_lock lock(turn);
      changed.wait(lock, [&] { return !unsent.empty() || !input_is_open || stopping; });
      const std::string text = unsent;
      lock.unlock();
      DWORD size = 0;
      if (text.empty() ||
          WriteFile(pipe.get(), text.data(), static_cast<DWORD>(text.size()), &size, nullptr) == 0)
        return;
      update([&] { unsent.erase(0, size); });
    }
  }

  // It holds little, so that an adapter which floods us has to wait.
  void read_into(std::string& text, Handle pipe) {
    std::array<char, buffer_bytes> buffer{};
    for (DWORD size = 0; ReadFile(pipe.get(), buffer.data(), buffer_bytes, &size, nullptr) != 0;) {
      std::unique_lock lock(turn);
      changed.wait(lock, [&] { return text.size() < buffer_bytes || stopping; });
      text.append(buffer.data(), size);
      changed.notify_all();
    }
    update([&] { --open_outputs; });
  }

  void await_exit() {
    DWORD code = 0;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &code);
    TerminateJobObject(job.get(), 1);
    update([&] { exit_code = static_cast<int>(code); });
  }
};

Process::Process(const std::vector<std::string>& command) : handles_(std::make_unique<Handles>()) {
  // One at a time, since an adapter would inherit the ends of another's pipes.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  Handles& h = *handles_;
  Pipe input(false), output(true), errors(true);
  std::string line;
  for (const std::string& word : command) line += (line.empty() ? "" : " ") + quoted_word(word);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  STARTUPINFOA start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = input.theirs.get();
  start.hStdOutput = output.theirs.get();
  start.hStdError = errors.theirs.get();
  PROCESS_INFORMATION child{};
  if (SetInformationJobObject(h.job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0 ||
      CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr, &start,
                     &child) == 0) {
    const std::string cause = last_error();
    throw std::runtime_error("cannot run " + command.front() + ": " + cause);
  }
  h.process.reset(child.hProcess);
  const Handle first_thread(child.hThread);
  if (AssignProcessToJobObject(h.job.get(), child.hProcess) == 0) {
    const std::string cause = last_error();
    TerminateProcess(child.hProcess, 1);
    throw std::runtime_error("cannot run " + command.front() + ": " + cause);
  }
  ResumeThread(child.hThread);
  h.threads.emplace_back(&Handles::write_from_queue, &h, std::move(input.ours));
  h.threads.emplace_back(&Handles::read_into, &h, std::ref(h.out), std::move(output.ours));
  h.threads.emplace_back(&Handles::read_into, &h, std::ref(h.err), std::move(errors.ours));
  h.threads.emplace_back(&Handles::await_exit, &h);
}

Process::~Process() {
  if (!status_) await_end();
}

void Process::await_end() {
  Handles& h = *handles_;
  TerminateJobObject(h.job.get(), 1);
  h.update([&] { h.stopping = true; });
  for (std::thread& thread : h.threads) thread.join();
  status_ = h.exit_code;
}

std::size_t Process::send(std::string_view text) {
  Handles& h = *handles_;
  h.update([&] {
    text = text.substr(0, buffer_bytes - h.unsent.size());
    h.unsent += text;
  });
  sent_ += text.size();
  return text.size();
}

void Process::close_input() {
  handles_->update([&] { handles_->input_is_open = false; });
}

bool Process::input_is_open() const { return handles_->input_is_open; }

// Only the reader of a pipe can see into it here, and that look waits for as long as the adapter is reading.
bool Process::ignores_input() const { return false; }

void Process::listen(double seconds, bool sending, std::string& out, std::string& err) {
  constexpr double longest_wait = 3600;
  Handles& h = *handles_;
  std::unique_lock lock(h.turn);
  const auto has_ended = [&] { return h.exit_code && h.open_outputs == 0; };
  h.changed.wait_for(lock, std::chrono::duration<double>(std::clamp(seconds, 0.0, longest_wait)), [&] {
    return !h.out.empty() || !h.err.empty() || has_ended() || (sending && h.unsent.size() < buffer_bytes);
  });
  out += std::exchange(h.out, {});
  err += std::exchange(h.err, {});
  h.changed.notify_all();
  if (status_ || !has_ended()) return;
  lock.unlock();
  await_end();
}

std::string describe_status(int status) {
  // A crash gives one of the system's own codes, which have the top bit set and are known by their hex
  // digits.
  if (status >= 0) return "exited with status " + std::to_string(status);
  std::array<char, 16> code{};
  std::snprintf(code.data(), code.size(), "0x%08X", static_cast<unsigned>(status));
  return std::string("crashed with the code ") + code.data();
}

}  // namespace impulseref::validator
