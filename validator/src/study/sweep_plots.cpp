#include <algorithm>
#include <cmath>
#include <limits>

#include "sweep.hpp"

namespace impulseref::validator::study {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

std::string kind_name(Kind kind) {
  switch (kind) {
    case Kind::mass:
      return "mass";
    case Kind::centroid:
      return "centroid";
    case Kind::inertia:
      return "inertia";
    case Kind::inertia_per_mass:
      return "inertia_per_mass";
    case Kind::distance:
      return "distance";
    case Kind::normal:
      return "normal";
    case Kind::point:
      return "points";
    case Kind::velocity:
      return "velocity";
    case Kind::spin:
      return "angular_velocity";
    case Kind::impulse:
      return "impulse";
    case Kind::position:
      return "position";
    case Kind::rotation:
      return "rotation";
    case Kind::fraction:
      return "fraction";
    case Kind::flag:
      break;
  }
  return "hit";
}

// An error far below epsilon is luck, and would only stretch the axis.
PlotAxis error_axis(const std::vector<Subject>& subjects) {
  double least = 1;
  for (const Subject& subject : subjects) least = std::min(least, subject.epsilon() / 100);
  return {"relative error", true, least};
}

// A dashed line for the subjects of one precision, in the colour of the first.
Series guide(const std::string& name, int bits, const std::vector<Subject>& subjects) {
  const auto alike = [&](const Subject& subject) { return subject.bits == bits; };
  if (std::all_of(subjects.begin(), subjects.end(), alike)) return {name, Mark::dashes, grey};
  const auto first = std::find_if(subjects.begin(), subjects.end(), alike) - subjects.begin();
  return {name + ", " + std::to_string(bits) + " bits", Mark::dashes, static_cast<std::size_t>(first)};
}

// The marks of what is not an ordinary error, each with one entry in the legend.
class Events {
 public:
  void add(Plot& plot, std::size_t subject, const Sample& sample, Point at) {
    if (!std::isfinite(at.y)) {
      plot.series.push_back({"", Mark::crosses, subject, {at}});
      not_finite_ = true;
    } else if (sample.flipped) {
      plot.series.push_back({"", Mark::rings, subject, {at}});
      flipped_ = true;
    }
  }

  void explain(Plot& plot) const {
    if (flipped_) plot.series.push_back({"took another branch", Mark::rings, grey});
    if (not_finite_) plot.series.push_back({"NaN, infinity or a crash", Mark::crosses, grey});
  }

 private:
  bool flipped_ = false, not_finite_ = false;
};

Plot against_parameter(const Sweep& sweep, const std::vector<Subject>& subjects, Kind kind) {
  Plot plot{kind_name(kind),
            std::string(name_of(sweep.op)) + ": the error of " + kind_name(kind),
            {sweep.parameter.label, sweep.logarithmic},
            error_axis(subjects)};
  Events events;
  std::map<int, std::map<double, double>> predicted;  // by bits, then by value
  for (std::size_t s = 0; s < subjects.size(); ++s) {
    Series each{"", Mark::specks, s}, worst{subjects[s].name + ", worst", Mark::line, s};
    for (std::size_t step = 0; step < sweep.values.size(); ++step) {
      const double value = sweep.values[step];
      double largest = -1;
      for (const Sample& sample : sweep.at(s, step)) {
        if (gave_no_answer(sample)) events.add(plot, s, sample, {value, infinite});
        for (const Measurement& measurement : sample.measurements) {
          if (measurement.kind != kind) continue;
          events.add(plot, s, sample, {value, measurement.relative});
          double& floor = predicted[subjects[s].bits][value];
          floor = std::max(floor, subjects[s].epsilon() * measurement.condition);
          if (!std::isfinite(measurement.relative)) continue;
          each.points.push_back({value, measurement.relative});
          largest = std::max(largest, measurement.relative);
        }
      }
      if (largest >= 0) worst.points.push_back({value, largest});
    }
    plot.series.insert(plot.series.end(), {each, worst});
  }
  for (const auto& [bits, floors] : predicted) {
    Series line = guide("ε × condition number", bits, subjects);
    for (const auto& [value, floor] : floors) line.points.push_back({value, floor});
    plot.series.push_back(std::move(line));
  }
  events.explain(plot);
  return plot;
}

// Each error over its own case's condition number, so that only the formula's part is left.
Plot in_units_of_scale(const Sweep& sweep, const std::vector<Subject>& subjects) {
  Plot plot{"error",
            std::string(name_of(sweep.op)) + ": the error beside what rounding the inputs could do",
            {sweep.parameter.label, sweep.logarithmic},
            {error_label, true, 0.001}};
  Events events;
  for (std::size_t s = 0; s < subjects.size(); ++s) {
    Series worst{subjects[s].name + ", worst", Mark::line, s};
    for (std::size_t step = 0; step < sweep.values.size(); ++step) {
      Point largest{sweep.values[step], -1};
      for (const Sample& sample : sweep.at(s, step)) {
        if (!sample.measured() && !gave_no_answer(sample)) continue;
        const double error = sample.measured() ? sample.worst().error : infinite;
        events.add(plot, s, sample, {largest.x, error});
        if (std::isfinite(error) && !sample.fits_another_branch()) largest.y = std::max(largest.y, error);
      }
      if (largest.y >= 0) worst.points.push_back(largest);
    }
    plot.series.push_back(std::move(worst));
  }
  const auto limit = static_cast<double>(judge::allowed_error);
  plot.series.push_back(
      {allowed_label, Mark::dashes, grey, {{sweep.values.front(), limit}, {sweep.values.back(), limit}}});
  events.explain(plot);
  return plot;
}

Plot against_condition(const Sweep& sweep, const std::vector<Subject>& subjects) {
  Plot plot{"condition",
            std::string(name_of(sweep.op)) + ": every output's error against its condition number",
            {"condition number S/|y|"},
            error_axis(subjects)};
  Events events;
  std::map<int, double> reach;  // the largest condition number, by bits
  for (std::size_t s = 0; s < subjects.size(); ++s) {
    Series each{subjects[s].name, Mark::specks, s};
    for (const Sample& sample : sweep.samples[s]) {
      for (const Measurement& measurement : sample.measurements) {
        if (!std::isfinite(measurement.condition)) continue;
        events.add(plot, s, sample, {measurement.condition, measurement.relative});
        if (std::isfinite(measurement.relative))
          each.points.push_back({measurement.condition, measurement.relative});
        double& most = reach[subjects[s].bits];
        most = std::max(most, measurement.condition);
      }
    }
    plot.series.push_back(std::move(each));
  }
  for (const auto& [bits, most] : reach) {
    const double allowed = std::ldexp(static_cast<double>(judge::allowed_error), -bits);
    plot.series.push_back(guide(allowed_label, bits, subjects));
    plot.series.back().points = {{1, allowed}, {most, allowed * most}};
  }
  events.explain(plot);
  return plot;
}

}  // namespace

std::vector<Plot> plots_of(const Sweep& sweep, const std::vector<Subject>& subjects) {
  std::map<Kind, double> worst;
  for (const std::vector<Sample>& samples : sweep.samples) {
    for (const Sample& sample : samples) {
      for (const Measurement& measurement : sample.measurements)
        worst[measurement.kind] = std::max(worst[measurement.kind], measurement.error);
    }
  }
  std::vector<Kind> kinds;
  kinds.reserve(worst.size());
  for (const auto& [kind, error] : worst) kinds.push_back(kind);
  std::stable_sort(kinds.begin(), kinds.end(), [&](Kind p, Kind q) { return worst[p] > worst[q]; });
  std::vector<Plot> plots;
  plots.reserve(kinds.size() + 2);
  for (const Kind kind : kinds) plots.push_back(against_parameter(sweep, subjects, kind));
  plots.push_back(in_units_of_scale(sweep, subjects));
  plots.push_back(against_condition(sweep, subjects));
  return plots;
}

}  // namespace impulseref::validator::study
