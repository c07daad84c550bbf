#include "projects/makers/demos.h"
#include "projects/makers/stonework.h"

namespace earshot {

std::string build_warehouse() {
  Stonework model({{-18, -1, -12}, {18, 9, 18}});
  model.lay({{-18, -1, -12}, {18, 0, 18}}, "Floor_Concrete");
  model.lay({{-15.5, 0, -9.5}, {15.5, 8, 9.5}}, "Wall_Brick");
  model.cut({{-15, 0, -9}, {15, 8, 9}});
  model.lay({{-15.5, 8, -9.5}, {15.5, 8.25, 9.5}}, "Roof_Timber");
  model.cut({{2, 0, 9}, {7, 4.5, 9.5}});
  for (const float x : {-2.0F, 8.0F}) {
    for (const float z : {-3.5F, 3.0F}) model.lay({{x, 0, z}, {x + 0.5F, 8, z + 0.5F}}, "Column_Steel");
  }

  // A loft at the west end, with an office under it and stairs down into the hall.
  model.lay({{-15, 2.75, -9}, {-10, 3, 9}}, "Loft_Wood_Floor");
  model.lay({{-10.25, 0, 1}, {-10, 2.75, 9}}, "Office_Plaster");
  model.lay({{-15, 0, 1}, {-10, 2.75, 1.25}}, "Office_Plaster");
  model.lay({{-15, -0.25, 1.25}, {-10.25, 0, 9}}, "Office_Carpet");
  model.cut({{-10.25, 0, 4}, {-10, 2.25, 5.25}});
  for (int tread = 0; tread < 11; ++tread) {
    const auto down = static_cast<float>(tread);
    model.lay({{-10 + 0.5F * down, 0, -8}, {-9.5F + 0.5F * down, 2.75F - 0.25F * down, -5}}, "Stairs_Steel");
  }
  for (const float z : {-7.5F, -1.0F, 5.0F}) model.lay({{12.5, 0, z}, {15, 2.5, z + 3}}, "Bales_Fabric");
  return model.to_obj();
}

}  // namespace earshot
