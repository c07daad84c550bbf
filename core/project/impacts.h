// What a project says of things that hit, roll and break.

#pragma once

#include <map>
#include <vector>

#include "core/base/names.h"
#include "core/base/space.h"
#include "core/base/stored.h"
#include "core/project/number_key.h"

namespace earshot {

/// Rolling, sliding and bending are loops. A creak is what a spike in the bending force makes.
enum class ImpactEvent : uint8_t { impact, roll, slide, fracture, bend, creak, body_fall };
inline constexpr Names<ImpactEvent, 7> impact_event_names{
    {"impact", "roll", "slide", "fracture", "bend", "creak", "body_fall"}};

enum class PieceShape : uint8_t { any, sheet, pole, solid };
inline constexpr Names<PieceShape, 4> piece_shape_names{{"any", "sheet", "pole", "solid"}};

enum class Quantity : uint8_t { one, few, many };
inline constexpr Names<Quantity, 3> quantity_names{{"one", "few", "many"}};

/// Of a hit, or of a crowd.
enum class Magnitude : uint8_t { small, medium, large };
inline constexpr Names<Magnitude, 3> magnitude_names{{"small", "medium", "large"}};

/// An empty one gives way to the next smaller, or else the next larger.
using SizedCues = ByEnum<Magnitude, std::string, 3>;
const std::string& cue_for(const SizedCues& cues, Magnitude size);

/// A cell of the matrix. Without a surface it is the object's own layer, and without an object the surface's own.
struct ImpactKey {
  std::string object;
  std::string surface;
  ImpactEvent event = ImpactEvent::impact;
  PieceShape shape = PieceShape::any;
  Quantity quantity = Quantity::one;

  /// The sound material that holds the cell.
  [[nodiscard]] const std::string& owner() const { return object.empty() ? surface : object; }
  auto operator<=>(const ImpactKey&) const = default;
};

struct ImpactCell {
  ImpactKey key;
  SizedCues cues;
  UnknownKeys unknown;

  bool operator==(const ImpactCell&) const = default;
};

/// What many of a level's materials sound like when they are hit.
struct SoundMaterial {
  std::vector<std::string> matches;  ///< Names in the level, with * and ?.
  std::vector<ImpactCell> cells;
  UnknownKeys unknown;

  bool operator==(const SoundMaterial&) const = default;
};

using SoundMaterials = std::map<std::string, SoundMaterial>;

struct ImpactRules {
  std::string category;
  std::string default_surface;  ///< For a level material that nothing matches.
  float quietest_j = 0.1F;
  float medium_j = 20;
  float large_j = 200;
  float full_speed_m_s = 6;
  float speed_gain_db = 5;
  float speed_pitch_semitones = 1;
  float few = 3;
  float many = 8;
  float burst_s = 0.15F;
  float burst_m = 3;
  float bend_n = 1000;
  float creak_n = 500;
  float repeat_s = 0;
  UnknownKeys unknown;

  bool operator==(const ImpactRules&) const = default;
};

inline constexpr std::array<NumberKey<ImpactRules>, 13> impact_rule_numbers{{
    {&ImpactRules::quietest_j, "quietest_j", "Heard from", "J", 0, 1e6, 2, "A hit with less energy is silent"},
    {&ImpactRules::medium_j, "medium_j", "Medium from", "J", 0, 1e9, 1, "Half the mass times the square of the speed"},
    {&ImpactRules::large_j, "large_j", "Large from", "J", 0, 1e9, 1, "Half the mass times the square of the speed"},
    {&ImpactRules::full_speed_m_s, "full_speed_m_s", "Full speed", "m/s", 0.1F, 1000, 1,
     "From here on a cue plays as it is"},
    {&ImpactRules::speed_gain_db, "speed_gain_db", "Quieter by", "dB", 0, 24, 1, "For each halving of the speed"},
    {&ImpactRules::speed_pitch_semitones, "speed_pitch_semitones", "Lower by", "st", -6, 6, 1,
     "For each halving of the speed"},
    {&ImpactRules::few, "few", "Few from", "hits", 2, 10'000, 0, "In one burst"},
    {&ImpactRules::many, "many", "Many from", "hits", 2, 10'000, 0, "In one burst"},
    {&ImpactRules::burst_s, "burst_s", "Burst lasts", "s", 0, 2, 2, "Hits of one kind within this time are one sound"},
    {&ImpactRules::burst_m, "burst_m", "Burst reaches", "m", 0, 100, 1, "From its first hit"},
    {&ImpactRules::bend_n, "bend_n", "Bends from", "N", 1, 1e9, 0, "The loop plays while the force is above this"},
    {&ImpactRules::creak_n, "creak_n", "Creaks at", "N", 1, 1e9, 0, "A rise of the force by this much makes a creak"},
    {&ImpactRules::repeat_s, "repeat_s", "Start over", "s", 0, 3600, 1,
     "Props and logged events start again this often; 0 for never"},
}};

/// What physics tells of one moment, here or in the game's log.
struct ImpactReport {
  float time_s = 0;
  ImpactKey key;      ///< Its quantity is not used.
  std::string piece;  ///< Tells the loops of different things apart.
  Vec3 position{0};
  float mass_kg = 1;
  float speed_m_s = 0;
  float force_n = 0;
  UnknownKeys unknown;

  [[nodiscard]] float energy_j() const { return mass_kg * speed_m_s * speed_m_s / 2; }
  bool operator==(const ImpactReport&) const = default;
};

inline constexpr std::array<NumberKey<ImpactReport>, 4> impact_report_numbers{{
    {&ImpactReport::time_s, "time_s", "", "s", 0, 1e6, 2, ""},
    {&ImpactReport::mass_kg, "mass_kg", "", "kg", 0, 1e9, 1, ""},
    {&ImpactReport::speed_m_s, "speed_m_s", "", "m/s", 0, 1e4, 1, ""},
    {&ImpactReport::force_n, "force_n", "", "N", 0, 1e12F, 0, ""},
}};

enum class PropForm : uint8_t { box, barrel, ball };
inline constexpr Names<PropForm, 3> prop_form_names{{"box", "barrel", "ball"}};

inline constexpr float min_prop_size_m = 0.02F;
inline constexpr float max_prop_size_m = 50;
inline constexpr float max_stack_side = 10;
inline constexpr float max_prop_speed_m_s = 100;

/// A rigid body, or a stack of them. It rests until `start_s`, or until something hits it.
struct Prop {
  std::string name;
  Vec3 position{0};  ///< Of the middle of its underside.
  PropForm form = PropForm::box;
  Vec3 size{0.6F};   ///< A barrel lies along X with a diameter of Y, and a ball has that diameter.
  Vec3 stack{1};     ///< Whole numbers of pieces.
  Vec3 velocity{0};  ///< At the start. In a stack it grows from nothing at the floor to this at the top.
  std::string material;
  float yaw_deg = 0;
  float mass_kg = 15;
  float start_s = 0;
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const Prop&) const = default;
};

inline constexpr std::array<NumberKey<Prop>, 3> prop_numbers{{
    {&Prop::yaw_deg, "yaw_deg", "Yaw", "°", -3600, 3600, 1, "How it is turned"},
    {&Prop::mass_kg, "mass_kg", "Mass", "kg", 0.01F, 1e5, 1, "Of each piece"},
    {&Prop::start_s, "start_s", "Starts at", "s", 0, 3600, 1, "Until then it rests, unless it is hit"},
}};

}  // namespace earshot
