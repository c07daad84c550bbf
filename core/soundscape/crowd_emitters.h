#pragma once

#include "core/soundscape/crowd_grid.h"
#include "core/soundscape/sound_request.h"

namespace earshot {

/// North is -Z, and east +X.
enum class CrowdSide : uint8_t { north, east, south, west, whole };
inline constexpr Names<CrowdSide, 5> crowd_side_names{{"north", "east", "south", "west", "whole"}};

/// What one emitter stands for, and where it has glided to.
struct CrowdEmitter {
  /// Each of these glides to what the last scan found.
  struct Place {
    Vec3 position{0};
    float arc_deg = 0;       ///< It holds 90% of the people, as the listener sees them.
    Vec2 arc_middle{0, -1};  ///< As X and Z.
    float energy = 0;        ///< At the listener, in free field, against one happy person at 1 m.
  };

  int people = 0;
  Magnitude size = Magnitude::small;
  Group make_up = Group::mixed;
  bool is_queueing = false;
  Vec3 busiest_place{0};
  Place now;
  Place target;
  std::map<std::string, float> cue_shares;  ///< Of its energy, while one loop fades into another.
};

/// Five emitters for any number of people.
class CrowdEmitters {
 public:
  static constexpr int frames_per_scan = 30;

  /// Scans a thirtieth of the grid, and glides.
  void step(const CrowdGrid& grid, const CrowdRules& rules, Vec3 listener);
  /// Scans all of it, and puts the emitters at their targets.
  void settle(const CrowdGrid& grid, const CrowdRules& rules, Vec3 listener);

  void add_loops(const CrowdRules& rules, Vec3 listener, SoundRequests& requests) const;

  [[nodiscard]] const CrowdEmitter& operator[](CrowdSide side) const { return emitters_[side]; }

 private:
  struct Tally {
    Headcount heads;
    std::array<float, 360> by_bearing{};
    double energy = 0;
    double most_energy = 0;
    Vec3 busiest_place{0};
  };

  void scan_part(const CrowdGrid& grid, const CrowdRules& rules, Vec3 listener);
  static void take_tally(const Tally& tally, const CrowdRules& rules, CrowdEmitter& emitter);
  void glide(const CrowdRules& rules, float share);

  ByEnum<CrowdSide, CrowdEmitter, 5> emitters_;
  ByEnum<CrowdSide, Tally, 5> tallies_;
  int part_ = 0;
  Vec3 scanned_from_{0};
};

/// That of its make-up or else the mixed one, while it queues and else while it talks. Empty if there is none.
const std::string& crowd_cue_for(const CrowdRules& rules, Magnitude size, Group make_up, bool is_queueing);

}  // namespace earshot
