#include "widgets/waapi/wwise_parts.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <cmath>
#include <sstream>

namespace earshot {
namespace {

constexpr std::string_view sent_line_start = "Earshot sent ";

std::string digest_of(std::string_view bytes) {
  return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().left(8).toStdString();
}

/// Numbers are rounded as the export rounds them, so that Wwise's own rounding does not count as a change. A reference
/// to an object, which is a path in the export and an ID with a name in Wwise's answers, stands for the object's name.
std::string value_fingerprint(const Json& value) {
  if (value.is_number()) return fmt::format("{:.6g}", std::floor(value.get<double>() * 1e4 + 0.5) / 1e4);
  if (value.is_object()) return value.value("name", "none");
  if (!value.is_string()) return value.dump();
  const auto path = value.get<std::string>();
  return path.substr(path.rfind('\\') + 1);
}

std::string curve_fingerprint(const Json& curve) {
  std::string text = curve.value("use", "");
  for (const Json& point : curve.value("points", Json::array())) {
    text += fmt::format(" {} {} {}", value_fingerprint(point.at("x")), value_fingerprint(point.at("y")),
                        point.value("shape", ""));
  }
  return digest_of(text);
}

/// RTPCs that bind one property to one parameter are told apart by their order.
void add_rtpc_part(const Json& rtpc, WwiseParts& parts) {
  const std::string name = fmt::format("RTPC {} by {}", rtpc.value("@PropertyName", ""),
                                       value_fingerprint(rtpc.value("@ControlInput", Json())));
  std::string key = name;
  for (int number = 2; parts.contains(key); ++number) key = fmt::format("{} {}", name, number);
  parts[key] = {WwisePartKind::rtpc, curve_fingerprint(rtpc.value("@Curve", Json::object())), rtpc,
                rtpc.value("id", "")};
}

/// The response travels inside the call, because Wwise may not see this machine's files. Its name holds its
/// fingerprint, so that no other file among the project's originals is overwritten.
WwisePart wanted_reverb(Json slot, const Export& made) {
  Json& effect = slot.at("@Effect");
  Json& file = effect.at("import").at("files").at(0);
  const std::string& bytes = made.files.at(file.at("audioFile"));
  const std::string fingerprint = digest_of(bytes);
  file = {{"audioFileBase64", fmt::format("{}_{}.wav|{}", effect.value("name", ""), fingerprint,
                                          QByteArray::fromStdString(bytes).toBase64().toStdString())}};
  return {WwisePartKind::reverb, fingerprint, slot};
}

void add_wanted_objects(const std::string& parent_path, const Json& children, const Export& made,
                        std::vector<WantedWwiseObject>& objects) {
  for (const Json& child : children) {
    WantedWwiseObject object{parent_path, child.at("type"), child.at("name"), {}, child.contains("@RTPC")};
    for (const auto& [key, value] : child.items()) {
      if (key.starts_with('@') && !value.is_array())
        object.parts[key.substr(1)] = {WwisePartKind::property, value_fingerprint(value), value};
    }
    for (const Json& rtpc : child.value("@RTPC", Json::array())) add_rtpc_part(rtpc, object.parts);
    if (child.contains("@Effects")) object.parts[wwise_reverb_key] = wanted_reverb(child["@Effects"].at(0), made);
    if (const std::string text = WwiseNotes::parse(child.value("notes", "")).text; !text.empty())
      object.parts[wwise_notes_key] = {WwisePartKind::notes, digest_of(text), text};
    const std::string path = objects.emplace_back(std::move(object)).path();
    add_wanted_objects(path, child.value("children", Json::array()), made, objects);
  }
}

Json wwise_object(WampClient& wwise, const std::string& id, const std::vector<std::string>& fields) {
  return query_wwise(wwise, fmt::format("$ \"{}\"", id), fields).at(0);
}

/// Returns the ID of the effect that is named like Earshot's reverb, or an empty string.
std::string find_reverb_effect(WampClient& wwise, const Json& slots, const std::string& name) {
  for (const Json& slot : slots) {
    const Json effect = wwise_object(wwise, slot.at("id"), {"@Effect"}).value("@Effect", Json::object());
    if (effect.value("name", "") == name || effect.value("name", "") == name + " (Custom)") return effect.at("id");
  }
  return {};
}

}  // namespace

WwiseNotes WwiseNotes::parse(std::string_view notes) {
  WwiseNotes parsed;
  std::istringstream lines{std::string(notes)};
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (const size_t equals = line.find(" = ", sent_line_start.size());
        line.starts_with(sent_line_start) && equals != std::string::npos) {
      parsed.sent[line.substr(sent_line_start.size(), equals - sent_line_start.size())] = line.substr(equals + 3);
    } else {
      parsed.text += line + '\n';
    }
  }
  parsed.text.erase(parsed.text.find_last_not_of(" \n") + 1);
  return parsed;
}

std::string WwiseNotes::format() const {
  std::string notes = text.empty() ? "" : text + "\n\n";
  for (const auto& [key, fingerprint] : sent) notes += fmt::format("{}{} = {}\n", sent_line_start, key, fingerprint);
  return notes;
}

std::vector<WantedWwiseObject> wanted_wwise_objects(const Export& made, const std::string& calls_file) {
  std::vector<WantedWwiseObject> objects;
  const Json root = Json::parse(made.files.at(calls_file));
  for (const Json& call : root.at("calls")) {
    const Json& arguments = call.at("args");
    if (arguments.contains("curveType")) {
      // An attenuation's curves follow the call that creates the attenuation.
      objects.back().parts["curve " + arguments.value("curveType", "")] = {WwisePartKind::attenuation_curve,
                                                                           curve_fingerprint(arguments), arguments};
    } else {
      const Json& parent = arguments.at("objects").at(0);
      add_wanted_objects(parent.at("object"), parent.at("children"), made, objects);
    }
  }
  return objects;
}

Json query_wwise(WampClient& wwise, const std::string& query, const std::vector<std::string>& fields) {
  return wwise.call("ak.wwise.core.object.get", {{"waql", query}}, {{"return", fields}}).at("return");
}

WwiseParts read_wwise_parts(WampClient& wwise, const std::string& id, const WantedWwiseObject& wanted,
                            const WwiseNotes& notes) {
  std::vector<std::string> fields{"id"};
  for (const auto& [key, part] : wanted.parts) {
    if (part.kind == WwisePartKind::property) fields.push_back('@' + key);
    if (part.kind == WwisePartKind::reverb) fields.emplace_back("@Effects");
  }
  if (wanted.is_container) fields.emplace_back("@RTPC");
  const Json object = wwise_object(wwise, id, fields);
  WwiseParts parts{{wwise_notes_key, {WwisePartKind::notes, notes.text.empty() ? "" : digest_of(notes.text)}}};
  for (const Json& rtpc : object.value("@RTPC", Json::array()))
    add_rtpc_part(wwise_object(wwise, rtpc.at("id"), {"id", "@PropertyName", "@ControlInput", "@Curve"}), parts);
  for (const auto& [key, part] : wanted.parts) {
    if (part.kind == WwisePartKind::property) {
      const Json value = object.value('@' + key, Json());
      parts[key] = {part.kind, value_fingerprint(value), value};
    } else if (part.kind == WwisePartKind::attenuation_curve) {
      const Json curve = wwise.call("ak.wwise.core.object.getAttenuationCurve",
                                    {{"object", id}, {"curveType", part.value.at("curveType")}});
      parts[key] = {part.kind, curve_fingerprint(curve)};
    }
  }
  if (const std::string effect = find_reverb_effect(wwise, object.value("@Effects", Json::array()), wanted.name);
      !effect.empty()) {
    const auto sent = notes.sent.find(wwise_reverb_key);
    parts[wwise_reverb_key] = {WwisePartKind::reverb, sent != notes.sent.end() ? sent->second : "unknown", {}, effect};
  }
  return parts;
}

}  // namespace earshot
