// A part of a Wwise object is one thing that Earshot sets: a property, an RTPC, a curve, the reverb or the notes. Parts
// are compared by their fingerprints. resources/export/send_to_wwise.py must compute the same keys and fingerprints.
#pragma once

#include <map>

#include "core/export/targets/export_files.h"
#include "widgets/waapi/wamp_client.h"

namespace earshot {

enum class WwisePartKind : uint8_t { property, rtpc, attenuation_curve, reverb, notes };

struct WwisePart {
  WwisePartKind kind = WwisePartKind::property;
  std::string fingerprint;  ///< Empty for a part that does not exist.
  Json value;               ///< The part in the form that WAAPI takes.
  std::string id;           ///< The ID in Wwise of an RTPC or of the reverb effect.
};
/// The key of a property is its name without the @.
using WwiseParts = std::map<std::string, WwisePart>;

inline constexpr const char* wwise_reverb_key = "reverb";
inline constexpr const char* wwise_notes_key = "notes";

/// The notes of a Wwise object, in which Earshot records the fingerprint of each part that it last sent.
struct WwiseNotes {
  std::string text;  ///< The lines that are not Earshot's record.
  std::map<std::string, std::string> sent;

  static WwiseNotes parse(std::string_view notes);
  [[nodiscard]] std::string format() const;
  bool operator==(const WwiseNotes&) const = default;
};

/// An object as the export describes it.
struct WantedWwiseObject {
  std::string parent_path;
  std::string type;
  std::string name;
  WwiseParts parts;
  bool is_container = false;

  [[nodiscard]] std::string path() const { return parent_path + '\\' + name; }
};

/// Returns the objects that the calls in `calls_file` create. Each comes after the objects that it refers to.
std::vector<WantedWwiseObject> wanted_wwise_objects(const Export& made, const std::string& calls_file);

/// Returns the objects that a WAQL query finds, each with the given fields.
Json query_wwise(WampClient& wwise, const std::string& query, const std::vector<std::string>& fields);

/// Reads the RTPCs of the object `id`, and its counterparts of the wanted parts. Wwise does not tell which response an
/// effect holds, so the reverb's fingerprint is taken from `notes`.
WwiseParts read_wwise_parts(WampClient& wwise, const std::string& id, const WantedWwiseObject& wanted,
                            const WwiseNotes& notes);

}  // namespace earshot
