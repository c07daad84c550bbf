#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

#include "core/checks/report/report_formats.h"

namespace earshot {
namespace {

class JunitSuite {
 public:
  JunitSuite(pugi::xml_node node, Severity failing) : node_(node), failing_(failing) {}

  /// Adds a test case, which passes unless a failure or a skip is added to it.
  pugi::xml_node add_case(const Check& check, std::string_view name) {
    pugi::xml_node added = node_.append_child("testcase");
    added.append_attribute("classname") = fmt::format("earshot.{}", check.name).c_str();
    added.append_attribute("name") = printable(name).c_str();
    return added;
  }

  static void skip(pugi::xml_node test, std::string_view reason) {
    test.append_child("skipped").append_attribute("message") = printable(reason).c_str();
  }

  void add_finding(const Check& check, std::string_view name, const Finding& finding) {
    pugi::xml_node test = add_case(check, name);
    const std::string detail = printable(fmt::format("{} at {} [{}]: {} {}", severity_names.of(finding.severity),
                                                     finding.place(), finding.id(), finding.message, finding.advice));
    if (finding.acceptance) {
      skip(test, "Accepted: " + finding.acceptance->note);
    } else if (finding.severity >= failing_) {
      pugi::xml_node failure = test.append_child("failure");
      failure.append_attribute("message") = printable(finding.message).c_str();
      failure.append_attribute("type") = std::string(finding.standing()).c_str();
      failure.text() = detail.c_str();
      return;
    }
    test.append_child("system-out").text() = detail.c_str();
  }

  void add_check(const Check& check, const Report& report) {
    const bool has_expectations = check.run == check_expectations && !report.expectations.empty();
    std::vector<Expectation> met = has_expectations ? report.expectations : std::vector<Expectation>();
    bool is_silent = !has_expectations;
    for (const Finding& finding : report.findings) {
      if (finding.check != check.name) continue;
      is_silent = false;
      // An expectation keeps its name whether it passes or not, so that a build server can follow it.
      const Expectation* own = find_object(met, finding.topic);
      add_finding(check, own != nullptr ? own->name : fmt::format("{} at {}", check.title, finding.place()), finding);
      std::erase_if(met, [&](const Expectation& expectation) { return expectation.id == finding.topic; });
    }
    for (const Expectation& expectation : met) add_case(check, expectation.name);
    if (is_silent) add_case(check, check.title);
  }

 private:
  pugi::xml_node node_;
  Severity failing_;
};

}  // namespace

std::string report_as_junit(const Report& report, std::string_view title, Severity failing) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node node = document.append_child("testsuites").append_child("testsuite");
  node.append_attribute("name") = printable(title).c_str();
  JunitSuite suite(node, failing);
  for (const Check* check : report.checks) suite.add_check(*check, report);
  for (const Check* check : report.skipped)
    JunitSuite::skip(suite.add_case(*check, check->title), "There is no current bake");
  node.append_child("system-out").text() = report.scope().c_str();
  for (const auto& [total, counted_nodes] :
       {std::pair("tests", "testcase"), {"failures", "*/failure"}, {"errors", "*/error"}, {"skipped", "*/skipped"}}) {
    node.append_attribute(total) = node.select_nodes(counted_nodes).size();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace earshot
