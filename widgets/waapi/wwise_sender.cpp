#include "widgets/waapi/wwise_sender.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "widgets/waapi/wwise_parts.h"

namespace earshot {
namespace {

/// The record for a curve of a new attenuation, which still has Wwise's default and may be overwritten.
constexpr const char* curve_not_yet_sent = "nothing yet";
/// The property of an aux bus that makes up for the normalisation of its response.
constexpr const char* wwise_gain_key = "BusVolume";

std::string calls_file_for(const Json& info) {
  const int year = info.at("version").at("year");
  if (year < 2023)
    throw Error(fmt::format("Wwise {} cannot import the reverbs; Earshot needs Wwise 2023.1 or later", year));
  return year < 2025 ? "wwise-2024.json" : "wwise-2025.json";
}

/// Brings one object after another up to date.
class WwiseSender {
 public:
  WwiseSender(WampClient& wwise, WwiseSendReport& report) : wwise_(wwise), report_(report) {}

  void send(const WantedWwiseObject& wanted) {
    Json object = find(wanted);
    const bool is_new = object.is_null();
    if (is_new) {
      create(wanted);
      report_.created.push_back(wanted.name);
      object = find(wanted);
    }
    paths_[wanted.path()] = object.at("path");
    const std::vector<std::string> keys = update(wanted, object.at("id"), WwiseNotes::parse(object.value("notes", "")));
    for (const std::string& key : keys) {
      if (!is_new) report_.updated.push_back(fmt::format("{}: {}", wanted.name, key));
    }
  }

  /// Makes one undo step of all changes. Returns false if Wwise does not confirm that.
  bool end_undo_group() {
    return !is_in_undo_group_ ||
           wwise_.try_last_call("ak.wwise.core.undo.endGroup", {{"displayName", "Send from Earshot"}});
  }

 private:
  /// The changes to one object. They go in one call with the notes that record them.
  struct Changes {
    Json own;
    Json owned = Json::array();  ///< The changes to the object's RTPCs and effects.
    WwiseNotes notes;
    std::vector<std::string> keys;
  };

  /// Returns where an object of the export is in Wwise, in which a designer may have moved it.
  [[nodiscard]] Json resolved(const Json& value) const {
    const auto found = value.is_string() ? paths_.find(value.get<std::string>()) : paths_.end();
    return found != paths_.end() ? Json(found->second) : value;
  }

  /// Returns null if the object does not exist. Only containers can share a name, so a container in another place must
  /// carry Earshot's record.
  Json find(const WantedWwiseObject& wanted) {
    const std::string path = resolved(wanted.parent_path).get<std::string>() + '\\' + wanted.name;
    Json elsewhere;
    for (const Json& object :
         query_wwise(wwise_, fmt::format(R"($ from type {} where name = "{}")", wanted.type, wanted.name),
                     {"id", "path", "notes"})) {
      if (object.at("path") == path) return object;
      if (!wanted.is_container || !WwiseNotes::parse(object.value("notes", "")).sent.empty()) elsewhere = object;
    }
    return elsewhere;
  }

  void change(std::string_view uri, const Json& arguments) {
    if (!std::exchange(is_in_undo_group_, true)) wwise_.call("ak.wwise.core.undo.beginGroup");
    wwise_.call(uri, arguments);
  }

  /// Creates the object with its properties. update() then adds its other parts.
  void create(const WantedWwiseObject& wanted) {
    Json object{{"type", wanted.type}, {"name", wanted.name}};
    WwiseNotes notes;
    for (const auto& [key, part] : wanted.parts) {
      if (part.kind == WwisePartKind::attenuation_curve) notes.sent[key] = curve_not_yet_sent;
      if (part.kind != WwisePartKind::property) continue;
      object['@' + key] = resolved(part.value);
      notes.sent[key] = part.fingerprint;
    }
    object["notes"] = notes.format();
    const Json parent{{"object", resolved(wanted.parent_path)}, {"children", Json::array({object})}};
    change("ak.wwise.core.object.set", {{"objects", Json::array({parent})}, {"onNameConflict", "fail"}});
  }

  void write(const std::string& key, const WwisePart& part, const WwisePart& found, Changes& changes) {
    Json value = resolved(part.value);
    switch (part.kind) {
      case WwisePartKind::property:
        changes.own['@' + key] = value;
        break;
      case WwisePartKind::notes:
        changes.notes.text = part.value;
        break;
      case WwisePartKind::attenuation_curve:
        value["object"] = changes.own["object"];
        change("ak.wwise.core.object.setAttenuationCurve", value);
        break;
      case WwisePartKind::rtpc:
        value["@ControlInput"] = resolved(value["@ControlInput"]);
        if (found.id.empty()) {
          changes.own["@RTPC"].push_back(value);
        } else {
          changes.owned.push_back({{"object", found.id}, {"@Curve", value["@Curve"]}});
        }
        break;
      case WwisePartKind::reverb:
        if (found.id.empty()) {
          changes.own["@Effects"].push_back(value);
        } else {
          changes.owned.push_back({{"object", found.id}, {"import", value["@Effect"]["import"]}});
        }
        break;
    }
    changes.keys.push_back(key);
  }

  /// The bus's volume changes only together with its response, and by the same amount even if a designer has trimmed
  /// it. Without a record, a volume other than 0 dB already holds the response's gain.
  static void follow_response(const WwisePart& gain, const WwisePart& found, Changes& changes) {
    const auto found_db = found.value.get<double>();
    const auto gain_db = gain.value.get<double>();
    const double sent_db = parse_number(changes.notes.sent[wwise_gain_key]).value_or(found_db == 0 ? 0 : gain_db);
    changes.own[fmt::format("@{}", wwise_gain_key)] = found_db + gain_db - sent_db;
    changes.notes.sent[wwise_gain_key] = gain.fingerprint;
  }

  /// Forgets the parts that the design no longer has, and deletes those that are RTPCs and are still as they were sent.
  void drop_unwanted(const WantedWwiseObject& wanted, WwiseParts& found, Changes& changes) {
    for (const auto& [key, sent] : std::map(changes.notes.sent)) {
      if (wanted.parts.contains(key)) continue;
      changes.notes.sent.erase(key);
      if (found[key].kind != WwisePartKind::rtpc || found[key].fingerprint != sent) continue;
      change("ak.wwise.core.object.delete", {{"object", found[key].id}});
      changes.keys.push_back(key);
    }
  }

  /// Returns the keys of the parts that were changed.
  std::vector<std::string> update(const WantedWwiseObject& wanted, const std::string& id, const WwiseNotes& notes) {
    WwiseParts found = read_wwise_parts(wwise_, id, wanted, notes);
    Changes changes{.own = {{"object", id}}, .notes = notes};
    for (const auto& [key, part] : wanted.parts) {
      if (key == wwise_gain_key) continue;
      const std::string sent = notes.sent.contains(key) ? notes.sent.at(key) : "";
      const bool differs = found[key].fingerprint != part.fingerprint;
      if (differs && found[key].fingerprint != sent && sent != curve_not_yet_sent) {
        if (part.kind != WwisePartKind::notes) report_.kept.push_back(fmt::format("{}: {}", wanted.name, key));
        continue;
      }
      if (differs) write(key, part, found[key], changes);
      changes.notes.sent[key] = part.fingerprint;
    }
    if (std::ranges::count(changes.keys, wwise_reverb_key) > 0)
      follow_response(wanted.parts.at(wwise_gain_key), found[wwise_gain_key], changes);
    drop_unwanted(wanted, found, changes);
    if (changes.notes != notes || !changes.keys.empty()) {
      changes.own["notes"] = changes.notes.format();
      changes.owned.push_back(changes.own);
      change("ak.wwise.core.object.set", {{"objects", changes.owned}, {"listMode", "append"}});
    }
    return changes.keys;
  }

  WampClient& wwise_;
  WwiseSendReport& report_;
  std::map<std::string, std::string> paths_;  ///< For each path in the export, the object's path in Wwise.
  bool is_in_undo_group_ = false;
};

/// Runs `work`, and returns the message of the exception that ended it, or an empty string.
std::string problem_of_sending(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Error& problem) {
    return problem.what();
  } catch (const Json::exception& problem) {
    return fmt::format("an answer from Wwise does not have the expected form: {}", problem.what());
  }
}

}  // namespace

WwiseSendReport send_to_wwise(const Export& made, const WwiseSendOptions& options, const std::stop_token& stop) {
  WwiseSendReport report;
  report.problem = problem_of_sending([&] {
    WampClient wwise(options.address, options.timeout, stop);
    const std::vector<WantedWwiseObject> objects =
        wanted_wwise_objects(made, calls_file_for(wwise.call("ak.wwise.core.getInfo")));
    WwiseSender sender(wwise, report);
    std::string problem;
    for (size_t done = 0; done < objects.size() && problem.empty(); ++done) {
      options.on_progress(done, objects.size(), objects[done].name);
      problem = problem_of_sending([&] { sender.send(objects[done]); });
      if (!problem.empty()) problem = fmt::format("stopped at {}: {}", objects[done].name, problem);
    }
    // Cancelling the group would keep the changes and make them impossible to undo together.
    if (!sender.end_undo_group() && problem.empty())
      problem = "everything was sent, but Wwise did not confirm the undo step";
    if (!problem.empty()) throw Error(problem);
  });
  return report;
}

}  // namespace earshot
