// The subjects and the cases that the options name.
#include "context.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "../console.hpp"
#include "../input/blocks.hpp"
#include "../report/escape.hpp"
#include "../report/wording.hpp"
#include "../selection.hpp"
#include "impulseref/golden/corpus.hpp"
#include "impulseref/judge/mistakes.hpp"
#include "impulseref/judge/scalars.hpp"

namespace impulseref::validator::study {
namespace {

Subject mistake_subject(const std::string& name) {
  const judge::Mistake* mistake = judge::find_mistake(name);
  if (mistake == nullptr) refuse_choice("mistake", name, names_in(judge::mistakes()));
  Subject subject{name};
  std::erase_if(subject.ops, [&](Op op) { return !mistake->affects(op); });
  subject.solve = [mistake](const Input& in) { return judge::solve_mistaken(*mistake, in); };
  return subject;
}

Subject adapter_subject(const std::vector<std::string>& command, const Arguments& arguments) {
  const double timeout = arguments.number("--timeout", default_timeout);
  if (timeout <= 0) throw UsageError("--timeout takes a number of seconds above 0");
  Subject subject{command.front()};
  subject.remote.reset(new Subject::Remote{Adapter(command, timeout)});
  const Engine& engine = subject.remote->adapter.engine();
  if (!engine.name.empty()) subject.name = engine.name;
  subject.version = engine.version;
  subject.file = std::filesystem::path(command.back()).filename().string();
  subject.bits = standard_of(arguments).bits.value_or(engine.bits.value_or(53));
  std::erase_if(subject.ops, [&](Op op) { return engine.ops && !engine.declares(op); });
  return subject;
}

Case case_from(const Block& block, const Piece& piece) {
  const std::string where = place(block.file, piece.line);
  try {
    judge::Record record;
    block.read(piece, record, {});
    if (!record.in) throw judge::BadRecord("in", "is missing");
    reference::validate(*record.in);
    return {record.id.empty() ? where : record.id, std::move(*record.in)};
  } catch (const judge::BadRecord& fault) {
    throw std::runtime_error(where + ": " + fault.what());
  } catch (const reference::Refusal& refusal) {
    throw std::runtime_error(where + ": " + describe(refusal));
  }
}

std::vector<Case> read_cases(const std::string& path) {
  std::vector<Case> cases;
  BlockReader reader({path});
  for (Block block; reader.next(block);) {
    for (const Piece& piece : block.pieces) cases.push_back(case_from(block, piece));
  }
  if (cases.empty()) throw std::runtime_error(path + ": holds no case");
  return cases;
}

}  // namespace

Subject scalar_subject(const std::string& name) {
  const judge::LibScalar* scalar = judge::find_scalar(name);
  if (scalar == nullptr) refuse_choice("scalar", name, names_in(judge::lib_scalars()));
  Subject subject{name, scalar->bits};
  subject.solve = scalar->solve;
  subject.solve_wide = scalar->solve_wide;
  return subject;
}

void tell_apart(std::vector<Subject>& subjects) {
  std::map<std::string, std::vector<Subject*>> by_name;
  for (Subject& subject : subjects) by_name[subject.name].push_back(&subject);
  for (const auto& [name, alike] : by_name) {
    if (alike.size() == 1) continue;
    std::array<std::vector<std::string>, 4> traits;
    for (const Subject* subject : alike) {
      traits[0].push_back(subject->version);
      traits[1].push_back(judge::precision_name(subject->bits));
      traits[2].push_back(subject->file);
      traits[3].push_back(std::to_string(traits[3].size() + 1));
    }
    const auto& telling = *std::find_if(traits.begin(), traits.end(), [](const auto& values) {
      return std::set(values.begin(), values.end()).size() == values.size();
    });
    for (std::size_t i = 0; i < alike.size(); ++i) {
      if (!telling[i].empty()) alike[i]->name += " (" + telling[i] + ')';
    }
  }
}

double Subject::epsilon() const { return std::ldexp(1.0, -bits); }

std::vector<Reply> Subject::ask(std::span<const Input> inputs) const {
  if (remote) {
    const std::lock_guard lock(remote->mutex);
    std::vector<Question> questions;
    questions.reserve(inputs.size());
    for (const Input& in : inputs) questions.push_back({"study/" + std::to_string(++remote->asked), in});
    return remote->adapter.ask(questions);
  }
  std::vector<Reply> replies;
  replies.reserve(inputs.size());
  for (const Input& in : inputs) replies.push_back({std::nullopt, solve(in), {}});
  return replies;
}

Context::Context(const Arguments& given, const std::vector<std::string>& default_scalars)
    : arguments(given),
      seed(given.integer("--seed", 1)),
      standard(standard_of(given)),
      workers(jobs_of(given)) {
  for (const std::string& name : given.all("--scalar")) subjects.push_back(scalar_subject(name));
  for (const std::string& name : given.all("--mistake")) subjects.push_back(mistake_subject(name));
  for (const std::string& path : given.all("--adapter")) subjects.push_back(adapter_subject({path}, given));
  if (!given.program.empty()) subjects.push_back(adapter_subject(given.program, given));
  if (given.has("--precision") && given.program.empty() && !given.has("--adapter")) {
    throw UsageError("--precision is for an adapter; choose the library's with --scalar");
  }
  if (subjects.empty()) {
    for (const std::string& name : default_scalars) subjects.push_back(scalar_subject(name));
  }
  tell_apart(subjects);
  if (given.has("--cases") && (given.has("--id") || given.has("--tag") || given.has("--exclude-tag"))) {
    throw UsageError("--cases cannot be combined with --id, --tag or --exclude-tag");
  }
  if (given.has("--cases")) from_file_ = read_cases(given.text("--cases"));
}

std::vector<Op> Context::ops(bool scenes) const {
  std::vector<Op> ops = ops_of(arguments);
  if (!ops.empty()) return ops;
  for (const Op op : all_ops) {
    const auto has_it = [&](const Subject& s) { return std::count(s.ops.begin(), s.ops.end(), op) > 0; };
    const bool by_default =
        judge::is_judged_by_rounding(op) != scenes && std::all_of(subjects.begin(), subjects.end(), has_it);
    if (names_cases() ? !cases(op, 0, 53).empty() : by_default) ops.push_back(op);
  }
  if (ops.empty()) {
    throw UsageError(names_cases() ? "no golden case or family has that --id"
                                   : "the subjects have no operation in common; choose one with --op");
  }
  return ops;
}

int Context::least_bits() const {
  int bits = judge::max_bits;
  for (const Subject& subject : subjects) bits = std::min(bits, subject.bits);
  return bits;
}

std::optional<golden::Generator> Context::generator(Op op, int bits, const std::string& tag) const {
  const Selection chosen = selection_of(arguments);
  golden::Selection selection{{op}, chosen.tags, chosen.excluded_tags, chosen.edition_for()};
  if (selection.tags.empty() && !tag.empty()) selection.tags.push_back(tag);
  if (chosen.tags.empty() && !avoided_tag.empty()) selection.exclude_tags.push_back(avoided_tag);
  if (bits < 53) selection.exclude_tags.emplace_back(wide_tag);
  try {
    return golden::Generator(selection, seed);
  } catch (const std::invalid_argument&) {
    return std::nullopt;  // other operations may have such cases
  }
}

std::vector<Case> Context::generated(const golden::Generator& generate, std::uint64_t first,
                                     std::uint64_t count) const {
  std::vector<Case> cases(count);
  workers.for_each(count, [&](std::size_t i) {
    golden::Case fresh = generate(first + i);
    cases[i] = {std::move(fresh.id), std::move(fresh.in)};
  });
  return cases;
}

std::vector<Case> Context::cases(Op op, std::uint64_t count, int bits, const std::string& tag) const {
  std::vector<Case> found;
  if (arguments.has("--cases")) {
    std::copy_if(from_file_.begin(), from_file_.end(), std::back_inserter(found),
                 [&](const Case& c) { return op_of(c.in) == op; });
  } else if (count == 0 || arguments.has("--id")) {
    const Selection selection = selection_of(arguments);
    for (const golden::Entry& entry : golden::corpus(op, selection.edition_for())) {
      const std::vector<std::string_view> tags = entry.tags();
      if (bits < 53 && entry.has_tag(wide_tag)) continue;
      if (selection.holds(entry.id, op, {tags.begin(), tags.end()}))
        found.push_back(judge::read_case(entry.line));
    }
    for (const std::string& id : selection.ids) {
      const std::optional<golden::Case> fresh = golden::find_entry(id) ? std::nullopt : golden::case_of(id);
      if (fresh && op_of(fresh->in) == op) found.push_back({fresh->id, fresh->in});
    }
  } else if (const std::optional<golden::Generator> generate = generator(op, bits, tag)) {
    found = generated(*generate, 0, count);
  }
  return found;
}

void Context::note_unmeasured(const Subject& subject, const Sample& sample) {
  if (sample.measured()) return;
  const std::lock_guard lock(unmeasured_mutex_);
  ++unmeasured_[{subject.name, sample.verdict}][sample.why];
}

std::vector<std::string> Context::notes() const {
  std::vector<std::string> notes;
  if (arguments.has("--tolerance")) {
    notes.push_back(
        "With --tolerance " + joined(arguments.all("--tolerance"), ", ") + ": " +
        counted(by_tolerance_, "result") +
        " passed only because of it. Errors are still given in full, and a plot's dashed limit is "
        "what passes without it.");
  }
  for (const auto& [key, reasons] : unmeasured_) {
    std::uint64_t total = 0;
    for (const auto& [why, count] : reasons) total += count;
    const auto commonest = std::max_element(reasons.begin(), reasons.end(),
                                            [](const auto& p, const auto& q) { return p.second < q.second; });
    notes.push_back(key.first + ": " + std::to_string(total) + " not measured (" +
                    std::string(name_of(key.second)) + (reasons.size() > 1 ? "), most often: " : "): ") +
                    commonest->first);
  }
  for (const Subject& subject : subjects) {
    if (!subject.remote) continue;
    const Adapter& adapter = subject.remote->adapter;
    for (const std::string& note : adapter.notes()) notes.push_back(subject.name + ": " + note);
    for (const std::string& problem : adapter.problems()) notes.push_back(subject.name + ": " + problem);
  }
  return notes;
}

}  // namespace impulseref::validator::study
