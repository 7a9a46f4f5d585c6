// impulseref._core: the commands `cases`, `solve` and `check`, one record at a time. Records cross as JSON
// text, and options as the command line has them, so the module and the program cannot disagree.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <tbb/task_arena.h>

#include "check/item.hpp"
#include "commands/solve.hpp"
#include "console.hpp"
#include "report/formats.hpp"
#include "selection.hpp"

namespace impulseref::validator {
namespace {

namespace py = pybind11;

using Given = decltype(Arguments::options);

// As in a listed failure, but for every output, and for those that pass too.
struct Measure {
  std::string field, verdict;
  double off, relative, error, ulps, digits;
};

struct Checked {
  std::string id, verdict, field, mistake, text, ignored;
  std::vector<Measure> measures;
};

std::vector<std::string> cases(const Given& options) {
  const Arguments arguments{options, {}, {}};
  std::vector<std::string> texts;
  for_each_selected(arguments, standard_of(arguments).bits.value_or(53), first_edition,
                    [&](std::string_view, Op, const std::string& text) { texts.push_back(text); });
  return texts;
}

std::string solve(const std::string& text, const Given& options) {
  return solve_one({options, {}, {}}, text);
}

void measure(const judge::Record& record, const judge::Rule& rule, Checked& checked) {
  const judge::Judgement judgement = judge::judge(record.in.value(), record.out, rule, judge::Detail::full);
  for (const judge::Score& score : judgement.scores) {
    checked.measures.push_back({layout_of(record.in.value()).quantities[score.quantity].name,
                                std::string(name_of(score.verdict)), static_cast<double>(score.off),
                                score.off == 0 ? 0 : static_cast<double>(score.off / score.natural),
                                static_cast<double>(score.error), static_cast<double>(score.ulps(rule.bits)),
                                score.digits(rule.bits)});
  }
  if (!judgement.scores.empty()) checked.field = checked.measures[judgement.worst].field;
}

Checked check(const std::string& text, const Given& options) {
  const Arguments arguments{options, {}, {}};
  const Criteria criteria{standard_of(arguments), {}, {}};
  Block block;
  block.pieces = {{Piece::Type::json, text}};
  const int bits = criteria.bits_for(block);
  Item item;
  Tally tally(ReportOptions{});
  read_item(criteria, block, 0, item);
  if (item.state == Item::State::foreign) throw judge::BadRecord("in", "is missing");
  if (item.state == Item::State::left_out)
    throw judge::BadRecord("id", "names a case tagged f64, which is left out at this precision");
  judge_item(criteria, block, 0, item, tally);
  if (item.state != Item::State::ready) {
    judge::BadRecord fault("", item.fault);
    fault.field = item.faulty_field;
    throw judge::BadRecord(fault);
  }

  const judge::Record& record = item.record;
  Checked checked{record.id,      "pass", {}, {}, record.id.empty() ? "pass\n" : "pass  " + record.id + '\n',
                  record.ignored, {}};
  if (record.reply == judge::Record::Reply::out)
    measure(record, criteria.standard.rule(op_of(record.in.value()), bits), checked);
  // On the caller's thread alone, so that its process may still fork.
  tbb::task_arena(1).execute([&] {
    const Report& report = tally.finish(run_info_of(arguments, bits));
    for (const CaseResult& result : report.results) {
      checked.verdict = name_of(result.verdict);
      checked.text = as_text(report, result);
      if (const judge::Mistake* mistake = report.diagnosis(result)) checked.mistake = mistake->name;
    }
    for (const std::string& note : report.notes) checked.text += note + '\n';
  });
  return checked;
}

void raise(const char* type, const std::string& message, const std::string& field) {
  const py::object error = py::module_::import("impulseref").attr(type);
  PyErr_SetObject(error.ptr(),
                  py::make_tuple(py::bytes(message).attr("decode")("utf-8", "replace"), field).ptr());
}

void translate(
    std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
  try {
    std::rethrow_exception(thrown);
  } catch (const judge::BadRecord& error) {
    raise("RecordError", error.what(), error.field);
  } catch (const reference::Refusal& error) {
    raise("RecordError", describe(error), field_of(error));
  } catch (const reference::Undecided& error) {
    raise("UndecidedError", error.what(), "in");
  } catch (const UsageError& error) {
    raise("OptionError", error.what(), "");
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = IMPULSEREF_VERSION;
  py::class_<Measure>(module, "Measure")
      .def_readonly("field", &Measure::field)
      .def_readonly("verdict", &Measure::verdict)
      .def_readonly("off", &Measure::off)
      .def_readonly("relative", &Measure::relative)
      .def_readonly("error", &Measure::error)
      .def_readonly("ulps", &Measure::ulps)
      .def_readonly("digits", &Measure::digits);
  py::class_<Checked>(module, "Checked")
      .def_readonly("id", &Checked::id)
      .def_readonly("verdict", &Checked::verdict)
      .def_readonly("field", &Checked::field)
      .def_readonly("mistake", &Checked::mistake)
      .def_readonly("text", &Checked::text)
      .def_readonly("ignored", &Checked::ignored)
      .def_readonly("measures", &Checked::measures);
  const py::call_guard<py::gil_scoped_release> without_gil;
  module.def("cases", cases, without_gil);
  module.def("solve", solve, without_gil);
  module.def("check", check, without_gil);
}

}  // namespace impulseref::validator
