#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "app/cli/inputs.h"
#include "core/base/os/files.h"
#include "core/checks/report/report_formats.h"
#include "core/project/file/project_file.h"

namespace earshot {
namespace {

/// Returns the names of the checks to run, or an empty list for all of them.
std::vector<std::string> checks_to_run(const CheckOptions& options) {
  std::vector<std::string> names = options.only;
  for (const Check& check : all_checks) {
    if (!check.needs_capture) continue;
    if (options.captures.empty() && std::ranges::count(options.only, check.name) > 0)
      throw Error(fmt::format("--only {} needs --capture", check.name));
    if (!options.captures.empty() && options.only.empty()) names.emplace_back(check.name);
  }
  return names;
}

Report check_project(const ProjectOptions& inputs, const CheckOptions& options, const Project& project) {
  auto last_shown = std::chrono::steady_clock::now();
  std::string last_line;
  const auto show = [&](std::string_view title, float share) {
    if (std::chrono::steady_clock::now() - last_shown < std::chrono::seconds(1)) return;
    last_shown = std::chrono::steady_clock::now();
    const std::string line = fmt::format("{:3.0f}% {}\n", 100 * share, title);
    if (std::exchange(last_line, line) != line) fmt::print(stderr, "{}", line);
  };
  const Scene scene = open_scene(inputs, project);
  const std::optional<Bake> bake = open_bake(inputs);
  const Listening listening = open_listening(inputs, project, current_rooms(scene, bake));
  CheckInputs subject = check_inputs_of(project, scene, bake, listening);
  for (const std::string& file : options.captures)
    subject.captures.push_back(open_capture(utf8_to_path(file), subject.bake));
  return run_checks(subject, {show}, checks_to_run(options));
}

void accept_findings(const CheckOptions& options, const Report& report, Project& project) {
  for (const std::string& id : options.accepted) {
    const auto found = std::ranges::find(report.findings, id, &Finding::id);
    if (found == report.findings.end())
      throw Error(fmt::format("--accept: no finding has the id \"{}\"", printable(id)));
    accept_finding(project, *found, options.note);
  }
}

void apply_fixes(const CheckOptions& options, const Report& report, Project& project) {
  for (const std::string& wanted : options.fixes) {
    if (find_check(wanted) == nullptr &&
        std::ranges::find(report.findings, wanted, &Finding::id) == report.findings.end()) {
      throw Error(fmt::format("--fix: \"{}\" is neither a check nor a finding's id", printable(wanted)));
    }
  }
  for (const Finding& finding : report.findings) {
    const auto is_meant = [&](const std::string& wanted) {
      return wanted == finding.id() || (wanted == finding.check && !finding.acceptance);
    };
    if (std::ranges::none_of(options.fixes, is_meant)) continue;
    if (finding.fix && finding.fix->apply) {
      finding.fix->apply(project);
      fmt::print(stderr, "{} [{}]: {}\n", finding.check, finding.id(), printable(finding.fix->title));
    } else {
      warn(fmt::format("{} [{}] has no automatic fix. {}", finding.check, finding.id(), printable(finding.advice)));
    }
  }
}

}  // namespace

bool run_check(const ProjectOptions& inputs, const CheckOptions& options) {
  const Project project = open_project(inputs);
  // Fail before running the checks if an output file cannot be written.
  OutputGuard guard = guard_for(inputs, project);
  for (const std::string& capture : options.captures) guard.protect(utf8_to_path(capture), "a capture");
  for (const auto& file : {options.report, options.junit}) {
    if (!file) continue;
    guard.check(*file);
    guard.protect(*file, "the report's file too");
    const AtomicFile trial(*file);
  }
  Report report = check_project(inputs, options, project);
  Project changed = project;
  accept_findings(options, report, changed);
  apply_fixes(options, report, changed);
  if (changed != project) {
    save_project_changes(project, changed, inputs.project);
    if (options.fixes.empty()) {
      apply_acceptances(changed.accepted, report.findings);
    } else {
      report = check_project(inputs, options, changed);
    }
  }
  const std::string title = path_to_utf8(inputs.project.stem());
  if (options.report) write_file(*options.report, report_as_html(report, title));
  if (options.junit) write_file(*options.junit, report_as_junit(report, title, options.failing));
  fmt::print("{}", options.json ? report_as_json(report) : report_as_text(report));
  return report.count(Severity::error) + report.count(options.failing) == 0;
}

}  // namespace earshot
