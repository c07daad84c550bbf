#include <fmt/format.h>

#include "core/base/text.h"
#include "core/checks/report/report_formats.h"

namespace earshot {

std::string describe_areas(const CoverAreas& areas) {
  return fmt::format("{} covered, {} thin, {} uncovered of {:.0f} m²", areas.percent_of(Cover::covered),
                     areas.percent_of(Cover::thin), areas.percent_of(Cover::uncovered), areas.total_m2());
}

std::string report_as_text(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    text += fmt::format("{} {} [{}] at {}\n  {}\n", finding.standing(), finding.check, finding.id(), finding.place(),
                        printable(finding.message));
    if (finding.acceptance) {
      text += fmt::format("  Note: {}\n", printable(finding.acceptance->note));
    } else {
      text += fmt::format("  {}\n", printable(finding.advice));
      if (finding.fix && finding.fix->apply) text += fmt::format("  Fix: {}\n", printable(finding.fix->title));
    }
  }
  text += fmt::format("Coverage: {}\n", describe_areas(report.coverage.areas));
  if (report.coverage.storeys.size() > 1) {
    for (const Storey& storey : report.coverage.storeys) {
      text += fmt::format("  storey at y = {} m: {}\n", storey.floor_y, describe_areas(storey.areas));
    }
  }
  if (!report.skipped.empty()) {
    std::vector<std::string_view> names(report.skipped.size());
    std::ranges::transform(report.skipped, names.begin(), &Check::name);
    text += fmt::format("Skipped because no probe is baked and up to date: {}\n", fmt::join(names, ", "));
  }
  return text + report.scope() + '\n' + report.summary() + '\n';
}

}  // namespace earshot
