#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

/// What the mesh files say about one of the level's materials, apart from its name.
struct MaterialClues {
  /// One of the parts that have the material. It also stands for the parts whose names differ only in their digits.
  struct User {
    std::string part_name;
    std::string mesh_name;
    float share = 0;  ///< The share of the material's area.
  };

  MaterialLook look;
  std::vector<User> users;  ///< Those with the most area, largest first.
};

/// Collects the clues for one material from the parts that have it.
class ClueTally {
 public:
  void add(const MaterialLook& look, const MeshPart& part, double area_m2);
  [[nodiscard]] MaterialClues clues() const;

 private:
  /// Materials of one name may look different. The look of the largest part counts.
  MaterialLook look_;
  double largest_m2_ = -1;
  double area_m2_ = 0;
  std::map<std::string, std::pair<MaterialClues::User, double>> users_;
};

}  // namespace earshot
