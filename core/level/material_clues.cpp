#include "core/level/material_clues.h"

namespace earshot {

void ClueTally::add(const MaterialLook& look, const MeshPart& part, double area_m2) {
  if (area_m2 > largest_m2_) {
    largest_m2_ = area_m2;
    look_ = look;
  }
  area_m2_ += area_m2;
  const MaterialClues::User user{std::string(part.own_name()), part.mesh_name};
  std::string key = user.part_name + '/' + user.mesh_name;
  std::erase_if(key, [](char letter) { return letter >= '0' && letter <= '9'; });
  users_.try_emplace(key, user, 0).first->second.second += area_m2;
}

MaterialClues ClueTally::clues() const {
  // Each user costs a search of the material library, whenever the material is resolved.
  constexpr size_t most_users = 24;
  MaterialClues clues{look_};
  for (const auto& [key, entry] : users_)
    clues.users.emplace_back(entry.first).share = area_m2_ > 0 ? static_cast<float>(entry.second / area_m2_) : 0;
  std::ranges::stable_sort(clues.users, std::greater(), &MaterialClues::User::share);
  clues.users.resize(std::min(clues.users.size(), most_users));
  return clues;
}

}  // namespace earshot
