#include <fmt/format.h>

#include <QCoreApplication>
#include <atomic>
#include <future>

#include "core/base/os/files.h"
#include "tests/core/export/tuned_project.h"
#include "tests/engines/wwise/middleware_test.h"
#include "widgets/waapi/wamp_client.h"
#include "widgets/waapi/wwise_sender.h"

namespace earshot {
namespace {

constexpr const char* wwise_top = R"(\Containers\Default Work Unit\Earshot)";
constexpr const char* wwise_steps = R"(\Containers\Default Work Unit\Earshot\Earshot_steps)";
constexpr const char* wwise_main_bus = R"(\Busses\Default Work Unit\Main Audio Bus)";
constexpr const char* wwise_bus = R"(\Busses\Default Work Unit\Main Audio Bus\Earshot_small_indoor_1)";
constexpr const char* wwise_attenuation = R"(\Attenuations\Default Work Unit\Earshot)";
constexpr const char* wwise_distance = R"(\Game Parameters\Default Work Unit\Earshot_Distance)";

/// Runs a real WAMP router on a free loopback port, with a mock Wwise behind it.
class Wwise : public MiddlewareTest {
 protected:
  void SetUp() override {
    const std::filesystem::path router = std::filesystem::path(EARSHOT_ENGINES_DIR) / "wamp";
    if (!std::filesystem::exists(router / "installed.json")) GTEST_SKIP() << "the WAMP router is not installed";
    server = std::jthread([this, router](const std::stop_token& stop) {
      server_errors =
          run_child("/usr/bin/env",
                    {"node", source_file("tests/engines/wwise/serve_mock_wwise.js"), router, folder / "ports"}, stop)
              .errors;
      has_ended = true;
    });
    while (!std::filesystem::exists(folder / "ports") && !has_ended)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    ASSERT_FALSE(has_ended) << server_errors;
    const Json ports = Json::parse(read_file(folder / "ports"));
    options.address = fmt::format("ws://127.0.0.1:{}/waapi", ports["wamp"].get<int>());
    http_address = fmt::format("http://127.0.0.1:{}/waapi", ports["http"].get<int>());
    designer = std::make_unique<WampClient>(options.address, options.timeout, std::stop_token());
  }

  /// Sends from a new thread, as the editor does.
  WwiseSendReport send() {
    return std::async(std::launch::async,
                      [this] { return send_to_wwise(export_into("wwise", ExportTarget::wwise), options); })
        .get();
  }

  ChildResult run_script(const std::string& file = "wwise-2025.json") {
    return run_child("/usr/bin/env",
                     {"python3", folder / "wwise/send_to_wwise.py", folder / "wwise" / file, http_address});
  }

  Json dump() { return designer->call("mock.dump"); }
  Json object(const std::string& path) { return dump().at("objects").at(path); }
  void set(const Json& change) { designer->call("ak.wwise.core.object.set", {{"objects", Json::array({change})}}); }
  void fail_next(const char* name, const char* how) { designer->call("mock.fail", {{"name", name}, {"how", how}}); }

  static Json line_to(float y) {
    return {{"type", "Curve"},
            {"points", {{{"x", 0}, {"y", 0}, {"shape", "Linear"}}, {{"x", 100}, {"y", y}, {"shape", "Linear"}}}}};
  }

  Json rtpc_on(const char* property) {
    const Json steps = object(wwise_steps);
    for (const Json& rtpc : steps["@RTPC"]) {
      if (rtpc["@PropertyName"] == property) return rtpc;
    }
    return {};
  }

  int argument_count = 0;
  QCoreApplication application{argument_count, nullptr};
  WwiseSendOptions options;
  std::string http_address;
  std::string server_errors;
  std::atomic<bool> has_ended = false;
  std::jthread server;
  std::unique_ptr<WampClient> designer;
};

TEST_F(Wwise, EachVersionGetsItsNamesInOneUndoStepAndTheScriptSendsTheSame) {
  project.tuning.categories[awkward_names[7]] = {"steps"};
  steps().push_back(steps().front());
  for (const auto& [year, top] :
       {std::pair(2024, R"(\Actor-Mixer Hierarchy\Default Work Unit\Earshot)"), {2025, wwise_top}}) {
    designer->call("mock.reset", {{"year", year}});
    std::vector<std::string> announced;
    options.on_progress = [&](size_t done, size_t /*total*/, const std::string& name) {
      EXPECT_EQ(done, announced.size());
      announced.push_back(name);
    };
    const WwiseSendReport report = send();
    ASSERT_EQ(report.problem, "");
    EXPECT_EQ(report.created, announced);
    const Json sent = dump();
    EXPECT_EQ(sent["undo_steps"], Json::array({"Send from Earshot"}));
    EXPECT_EQ(sent["objects"].at(top)["@RTPC"].size(), 5);
    EXPECT_EQ(sent["objects"].at(top)["@Attenuation"]["name"], "Earshot");
    EXPECT_EQ(object(wwise_attenuation)["curves"]["OcclusionVolumeUsage"]["points"].back()["y"], -100);

    announced.clear();
    const WwiseSendReport again = send();
    EXPECT_EQ(again.created.size() + again.updated.size() + again.kept.size() + again.problem.size(), 0);
    EXPECT_EQ(dump(), sent);

    designer->call("mock.reset", {{"year", year}});
    EXPECT_EQ(run_script(fmt::format("wwise-{}.json", year)).errors, "");
    EXPECT_EQ(nlohmann::json(dump()["objects"]), nlohmann::json(sent["objects"]));
  }
  designer->call("mock.reset", {{"year", 2022}});
  EXPECT_THAT(send().problem, HasSubstr("2023.1 or later"));
}

/// The parameter says whether the design is sent again by the script, or by the editor's code.
class WwiseResend : public Wwise, public testing::WithParamInterface<bool> {
 protected:
  /// Returns the text that lists what was kept.
  std::string resend() {
    if (!GetParam()) {
      const WwiseSendReport report = send();
      EXPECT_EQ(report.problem, "");
      return fmt::format("{}", fmt::join(report.kept, "\n"));
    }
    export_into("wwise", ExportTarget::wwise);
    const ChildResult result = run_script();
    EXPECT_EQ(result.errors, "");
    return result.output;
  }
};

TEST_P(WwiseResend, TheDesignsChangesArriveAndADesignersWorkStays) {
  steps().push_back({CurveInput::distance, CurveOutput::pitch, {{0, 0}, {10, -1}}});
  steps().push_back({CurveInput::distance, CurveOutput::wet_db, {{0, 0}, {10, -1}}});
  steps().push_back({CurveInput::distance, CurveOutput::highpass_hz, {{0, 20}, {10, 200}}});
  ASSERT_EQ(send().problem, "");
  const size_t object_count = dump()["objects"].size();
  const Json first_bus = object(wwise_bus);
  const Json reverb = first_bus["@Effects"][0]["@Effect"];

  set({{"object", rtpc_on("Lowpass")["id"]}, {"@Curve", line_to(33)}});
  set({{"object", rtpc_on("Highpass")["id"]}, {"@Curve", line_to(44)}});
  designer->call("ak.wwise.core.object.delete", {{"object", rtpc_on("Pitch")["id"]}});
  const Json own_rtpc{{"type", "RTPC"},
                      {"name", ""},
                      {"@PropertyName", "Priority"},
                      {"@ControlInput", wwise_distance},
                      {"@Curve", line_to(9)}};
  set({{"object", wwise_steps},
       {"@RTPC", Json::array({own_rtpc})},
       {"notes", "Ask Kim.\r\n" + object(wwise_steps)["notes"].get<std::string>()}});
  const Json own_effect{{"type", "EffectSlot"}, {"name", ""}, {"@Effect", {{"type", "Effect"}, {"name", "EQ"}}}};
  set({{"object", wwise_bus},
       {"@Effects", Json::array({own_effect})},
       {"@BusVolume", first_bus["@BusVolume"].get<double>() - 2.5}});
  set({{"object", reverb["id"]}, {"@PreDelay", 12}});
  set({{"object", wwise_distance}, {"@Max", 500}});
  designer->call("ak.wwise.core.object.setAttenuationCurve", {{"object", wwise_attenuation},
                                                              {"curveType", "OcclusionLPFUsage"},
                                                              {"use", "Custom"},
                                                              {"points", line_to(50)["points"]}});
  set({{"object", wwise_main_bus}, {"children", Json::array({{{"type", "Bus"}, {"name", "Reverbs"}}})}});
  const std::string reverbs_path = wwise_main_bus + std::string(R"(\Reverbs)");
  designer->call("ak.wwise.core.object.move", {{"object", wwise_bus}, {"parent", reverbs_path}});

  steps().resize(3);
  for (Curve& curve : steps()) curve.points.back().y *= 2;
  steps().push_back({CurveInput::occlusion, CurveOutput::dry_db, {{0, 0}, {10, -3}}});
  reverbs()[0].decay_s = 0.1F;
  EXPECT_THAT(resend(), AllOf(HasSubstr("Earshot_steps: RTPC Lowpass by Earshot_Occlusion"),
                              HasSubstr("Earshot_Distance: Max"), testing::Not(HasSubstr("RTPC Volume"))));

  const auto end_of = [&](const char* property) { return rtpc_on(property)["@Curve"]["points"].back()["y"]; };
  EXPECT_EQ(end_of("Volume"), -40) << "changed only in Earshot";
  EXPECT_EQ(end_of("OutputBusVolume"), -3) << "added in Earshot";
  EXPECT_EQ(rtpc_on("GameAuxSendVolume"), Json()) << "removed in Earshot";
  EXPECT_EQ(end_of("Lowpass"), 33) << "changed in both";
  EXPECT_EQ(end_of("Highpass"), 44) << "removed in Earshot, but changed in Wwise";
  EXPECT_EQ(end_of("Priority"), 9) << "added in Wwise";
  EXPECT_EQ(object(wwise_steps)["@RTPC"].size(), 5) << "the pitch curve stays deleted, and nothing is doubled";
  EXPECT_THAT(object(wwise_steps)["notes"].get<std::string>(), testing::StartsWith("Ask Kim."));
  EXPECT_EQ(object(wwise_distance)["@Max"], 500);
  EXPECT_EQ(object(wwise_attenuation)["curves"]["OcclusionLPFUsage"]["points"].back()["y"], 50);
  EXPECT_EQ(dump()["objects"].size(), object_count + 1);

  const Json bus = object(reverbs_path + R"(\Earshot_small_indoor_1)");
  ASSERT_EQ(bus["@Effects"].size(), 2);
  EXPECT_EQ(bus["@Effects"][0]["@Effect"]["@PreDelay"], 12);
  EXPECT_EQ(bus["@Effects"][0]["@Effect"]["response"]["bytes"],
            std::filesystem::file_size(folder / "wwise/reverbs/Earshot_small_indoor_1.wav"));
  EXPECT_NE(bus["@Effects"][0]["@Effect"]["response"]["name"], reverb["response"]["name"]);
  const Json calls = Json::parse(read_file(folder / "wwise/wwise-2025.json"))["calls"];
  const double gain_db = calls[1]["args"]["objects"][0]["children"][0]["@BusVolume"];
  EXPECT_NE(gain_db, first_bus["@BusVolume"]);
  EXPECT_EQ(bus["@BusVolume"], gain_db - 2.5);

  const Json settled = dump();
  resend();
  EXPECT_EQ(dump(), settled);
}

TEST_P(WwiseResend, ObjectsWithoutARecordAreAdoptedAndNotDoubled) {
  // These calls make the objects without a record, as the first release's script did.
  Json calls = Json::parse(export_into("wwise", ExportTarget::wwise).files.at("wwise-2025.json"))["calls"];
  for (Json& bus : calls[1]["args"]["objects"][0]["children"]) {
    bus["@Effects"][0]["@Effect"].erase("import");
    bus.erase("@BusVolume");
  }
  for (const Json& call : calls) designer->call(call["uri"].get<std::string>(), call["args"]);
  set({{"object", rtpc_on("Lowpass")["id"]}, {"@Curve", line_to(33)}});
  EXPECT_THAT(resend(), AllOf(HasSubstr("RTPC Lowpass"), HasSubstr("Earshot_small_indoor_1: reverb")));
  EXPECT_EQ(object(wwise_bus)["@BusVolume"], 0) << "the old response keeps its own level";

  designer->call("ak.wwise.core.object.delete", {{"object", object(wwise_bus)["@Effects"][0]["id"]}});
  steps()[0].points.back().y = -25;
  resend();
  EXPECT_EQ(object(wwise_steps)["@RTPC"].size(), 2);
  EXPECT_EQ(rtpc_on("Volume")["@Curve"]["points"].back()["y"], -25);
  EXPECT_EQ(object(wwise_bus)["@Effects"].size(), 1);
  EXPECT_NE(object(wwise_bus)["@BusVolume"], 0);
}

INSTANTIATE_TEST_SUITE_P(By, WwiseResend, testing::Bool(),
                         [](const testing::TestParamInfo<bool>& by) { return by.param ? "Script" : "Editor"; });

TEST_F(Wwise, EachFailureIsNamedAndSendingAgainFinishesTheJob) {
  const Export made = export_into("wwise", ExportTarget::wwise);
  ASSERT_EQ(send_to_wwise(made, options).problem, "");
  const Json whole = dump()["objects"];
  designer->call("mock.reset", {{"year", 2025}});

  std::stop_source cancel;
  WwiseSendOptions cancelling = options;
  cancelling.on_progress = [&](size_t done, auto&&...) {
    if (done == 3) cancel.request_stop();
  };
  const WwiseSendReport cancelled = send_to_wwise(made, cancelling, cancel.get_token());
  EXPECT_THAT(cancelled.problem, HasSubstr("cancelled"));
  EXPECT_EQ(cancelled.created.size(), 3);

  fail_next("object.setAttenuationCurve", "refuse");
  EXPECT_THAT(send_to_wwise(made, options).problem,
              AllOf(HasSubstr("stopped at Earshot: Wwise refused ak.wwise.core.object.setAttenuationCurve"),
                    HasSubstr("ak.wwise.locked")));
  EXPECT_EQ(dump()["undo_steps"], Json::array({"Send from Earshot", "Send from Earshot"}));
  fail_next("object.get", "garble");
  EXPECT_THAT(send_to_wwise(made, options).problem, HasSubstr("does not have the expected form"));
  fail_next("object.setAttenuationCurve", "drop");
  EXPECT_THAT(send_to_wwise(made, options).problem, HasSubstr("was lost"));
  fail_next("getInfo", "hang");
  EXPECT_THAT(send_to_wwise(made, {options.address, std::chrono::milliseconds(300)}).problem,
              HasSubstr("within 0.3 s"));
  fail_next("object.get", "refuse");
  EXPECT_THAT(run_script().errors, AllOf(HasSubstr("Wwise refused"), HasSubstr("A modal dialog is open")));
  EXPECT_THAT(run_script("about-wwise.txt").errors, HasSubstr("about-wwise.txt is not a complete export"));

  EXPECT_EQ(send_to_wwise(made, options).problem, "");
  EXPECT_EQ(dump()["objects"], whole);

  server = {};
  EXPECT_THAT(send_to_wwise(made, options).problem, HasSubstr("no Wwise is listening at " + options.address));
  EXPECT_THAT(run_script().errors, HasSubstr("does not answer at " + http_address));
  EXPECT_THAT(send_to_wwise(made, {http_address}).problem, HasSubstr("must have the form ws://"));
}

}  // namespace
}  // namespace earshot
