// From argv to a command's Arguments. The only file that sees CLI11.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <iomanip>
#include <iostream>

#include "console.hpp"
#include "impulseref/validator/command.hpp"
#include "ops/examples.hpp"
#include "system/system.hpp"

namespace impulseref::validator {
namespace {

constexpr std::string_view overview = R"(
Examples:
  impulseref run --tag everyday -- ./my_adapter     judge an engine on ordinary golden cases
  impulseref cases --edition 2 | ./my_adapter | impulseref check --edition 2
  impulseref check collisions.jsonl                 judge the collisions that a simulation logged
  impulseref cases --op <mass> | impulseref solve   certified answers, to 40 digits

Exit status: 0 if something passed and nothing failed; 1 otherwise; 2 for bad usage or unreadable input.
`impulseref COMMAND --help` gives a command's options and examples.
)";

void print_overview(std::ostream& out, const std::vector<Command>& table) {
  out << "Certified answers and verdicts for collision response.\n\n"
         "Usage: impulseref COMMAND [OPTIONS]\n       impulseref --help | --version\n\nCommands:\n";
  for (const Command& command : table) {
    out << "  " << std::left << std::setw(9) << command.name << command.summary << '\n';
  }
  out << with_example_ops(overview);
}

// With newlines in place of some spaces.
std::string wrapped(std::string_view help) {
  constexpr std::size_t width = 72;
  std::string text(help);
  for (std::size_t start = 0; text.size() - start > width;) {
    const std::size_t space = text.rfind(' ', start + width);
    if (space == std::string::npos || space < start) break;
    text[space] = '\n';
    start = space + 1;
  }
  return text;
}

// The help is in a second column, and starts on the next line if the first has no room.
void print_option(const Option& option) {
  constexpr std::size_t column = 28;
  const std::string margin = '\n' + std::string(column, ' ');
  const std::string usage = "  " + std::string(option.name) + ' ' + std::string(option.value);
  std::cout << usage << (usage.size() < column ? std::string(column - usage.size(), ' ') : margin);
  for (const char c : wrapped(with_example_ops(option.help)))
    std::cout << (c == '\n' ? margin : std::string(1, c));
  std::cout << '\n';
}

void print_help(const Command& command) {
  std::cout << command.summary << "\n\nUsage: impulseref " << command.name << " [OPTIONS]";
  if (!command.operands.empty()) std::cout << ' ' << command.operands;
  if (command.program == Command::Program::required) std::cout << " -- PROGRAM [ARG...]";
  if (command.program == Command::Program::optional) std::cout << " [-- PROGRAM [ARG...]]";
  std::cout << "\n\nOptions:\n";
  for (const Option& option : command.options) print_option(option);
  const std::size_t start = std::min(command.examples.find_first_not_of('\n'), command.examples.size());
  std::string examples = with_example_ops(command.examples.substr(start));
  if (examples.empty()) return;
  examples.erase(examples.find_last_not_of(" \n") + 1);
  std::cout << (examples.starts_with(' ') ? "\nExamples:\n" : "\n") << examples << '\n';
}

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

// What CLI11 did not take is an operand, unless it looks like an option.
void take_operands(const Command& command, const std::vector<std::string>& rest, Arguments& arguments) {
  for (const std::string& word : rest) {
    if (word.size() > 1 && word.front() == '-') {
      refuse_choice("option", word.substr(0, word.find('=')), names_in(command.options));
    }
    arguments.operands.push_back(word);
  }
}

Arguments parse(const Command& command, std::vector<std::string> words,
                std::vector<std::string> after_dashes) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : command.options) {
    const std::string name(option.name);
    if (option.value.empty()) {
      app.add_flag(name)->disable_flag_override();
    } else {
      app.add_option(name)->expected(1)->allow_extra_args(false)->multi_option_policy(
          CLI::MultiOptionPolicy::TakeAll);
    }
  }
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }

  Arguments arguments;
  for (const Option& option : command.options) {
    const std::string name(option.name);
    const std::vector<std::string>& values = app.get_option(name)->results();
    if (values.size() > 1 && !option.repeats) throw UsageError(name + " is given more than once");
    if (!values.empty()) arguments.options[name] = values;
  }
  take_operands(command, app.remaining(), arguments);
  if (command.program == Command::Program::none) {
    arguments.operands.insert(arguments.operands.end(), after_dashes.begin(), after_dashes.end());
  } else {
    arguments.program = std::move(after_dashes);
  }
  if (command.program == Command::Program::required && arguments.program.empty()) {
    throw UsageError("name the adapter after two dashes: -- PROGRAM [ARG...]");
  }
  if (arguments.operands.size() > command.max_operands) {
    throw UsageError("unexpected argument '" + arguments.operands[command.max_operands] + "'");
  }
  return arguments;
}

int run_command(const Command& command, const std::vector<std::string>& words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (std::any_of(words.begin(), dashes, asks_for_help)) {
    print_help(command);
    return exit_passed;
  }
  const auto program = dashes == words.end() ? dashes : dashes + 1;
  return command.run(parse(command, {words.begin(), dashes}, {program, words.end()}));
}

// `invoked` gains the command's name once that is known.
int dispatch(std::vector<std::string> words, std::string& invoked) {
  const std::vector<Command> table = commands();
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  if (words.empty()) {
    print_overview(std::cerr, table);
    return exit_unusable;
  }
  if (asks_for_help(words[0]) || words[0] == "help") {
    print_overview(std::cout, table);
    return exit_passed;
  }
  if (words[0] == "--version") {
    std::cout << "impulseref " IMPULSEREF_VERSION "\n";
    return exit_passed;
  }
  for (const Command& command : table) {
    if (command.name != words[0]) continue;
    invoked += ' ' + words[0];
    return run_command(command, {words.begin() + 1, words.end()});
  }
  refuse_choice("command", words[0], names_in(table));
}

}  // namespace

int run_program(int argc, const char* const* argv) {
  use_binary_streams();
  if (argc > 0) program_name() = argv[0];
  std::string invoked = "impulseref";
  try {
    const int status = dispatch({argv + 1, argv + argc}, invoked);
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("cannot write to standard output");
    }
    return status;
  } catch (const UsageError& error) {
    std::cerr << invoked << ": " << error.what() << "\nTry `" << invoked << " --help`.\n";
  } catch (const std::exception& error) {
    std::cerr << invoked << ": " << error.what() << '\n';
  }
  return exit_unusable;
}

}  // namespace impulseref::validator
