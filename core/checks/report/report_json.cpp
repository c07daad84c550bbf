#include "core/base/formats/json_text.h"
#include "core/checks/report/report_formats.h"
#include "core/runtime/design_json/design_file.h"

namespace earshot {
namespace {

Json finding_as_json(const Finding& finding) {
  Json object{{"check", finding.check},     {"severity", severity_names.of(finding.severity)},
              {"message", finding.message}, {"position", to_json(finding.position)},
              {"id", finding.id()},         {"advice", finding.advice},
              {"count", finding.count},     {"radius_m", to_json(std::ceil(finding.radius_m * 10) / 10)}};
  if (!finding.room.empty()) object["room"] = finding.room;
  if (finding.spot.listener) object["listener"] = to_json(*finding.spot.listener);
  if (finding.spot.source) object["source"] = to_json(*finding.spot.source);
  if (!finding.spot.states.empty()) object["states"] = finding.spot.states;
  if (finding.fix && finding.fix->apply) object["fix"] = finding.fix->title;
  if (finding.acceptance) object["note"] = finding.acceptance->note;
  return object;
}

Json areas_as_json(const CoverAreas& areas) {
  Json object{{"area_m2", to_json(static_cast<float>(areas.total_m2()))}};
  for (const Cover cover : cover_names.all()) {
    object[std::string(cover_names.of(cover))] = to_json(static_cast<float>(areas.share_of(cover)));
  }
  return object;
}

Json checks_as_json(const std::vector<const Check*>& checks) {
  Json names = Json::array();
  for (const Check* check : checks) names.push_back(check->name);
  return names;
}

}  // namespace

std::string report_as_json(const Report& report) {
  Json root{{"findings", Json::array()},
            {"accepted", Json::array()},
            {"errors", report.count(Severity::error)},
            {"warnings", report.count(Severity::warning)},
            {"checks", checks_as_json(report.checks)},
            {"skipped", checks_as_json(report.skipped)},
            {"coverage", areas_as_json(report.coverage.areas)}};
  for (const Finding& finding : report.findings) {
    root[finding.acceptance ? "accepted" : "findings"].push_back(finding_as_json(finding));
  }
  root["bake_hash"] = report.saved ? Json(format_bake_hash(report.saved->file_hash)) : Json();
  root["coverage"]["left_out_m2"] = to_json(static_cast<float>(report.coverage.left_out_m2));
  Json& storeys = root["coverage"]["storeys"] = Json::array();
  for (const Storey& storey : report.coverage.storeys) {
    storeys.push_back({{"floor_y", to_json(storey.floor_y)}});
    storeys.back().update(areas_as_json(storey.areas));
  }
  return format_json(root);
}

}  // namespace earshot
