#include "projects/makers/demos.h"
#include "projects/makers/stonework.h"

namespace earshot {

std::string build_station() {
  Stonework model({{-30, -4, -13}, {30, 16, 62}});
  model.lay({{-22, -1, -13}, {22, 0, 21}}, "Street_Concrete");
  model.lay({{-19, 0, -11}, {19, 10, 11}}, "Wall_Sandstone");
  model.cut({{-18.25, 0, -10.25}, {18.25, 10, 10.25}});
  model.lay({{-18.25, -0.25, -10.25}, {18.25, 0, 10.25}}, "Floor_Marble");
  model.lay({{-19, 10, -11}, {19, 10.25, 11}}, "Roof_Timber");
  for (const float x : {-8.0F, 5.0F}) model.cut_arch({{x, 0, 10.25}, {x + 3, 5, 11}}, 2);
  for (const float x : {-10.0F, -0.5F, 9.0F}) {
    for (const float z : {-5.0F, 4.0F}) model.lay({{x, 0, z}, {x + 1, 10, z + 1}}, "Pillar_Sandstone");
    model.lay({{x + 3, 0, -9.5}, {x + 7, 0.5, -8.75}}, "Bench_Oak");
  }

  // The ticket counter at the west end, and a waiting room in the north-east corner.
  model.lay({{-18.25, 0, -6}, {-16.5, 1.25, 4}}, "Counter_Oak");
  model.lay({{11.5, 0, -10.25}, {18.25, 3.5, -3}}, "Waiting_Room_Plaster");
  model.cut({{12, 0, -10.25}, {18.25, 3.25, -3.5}});
  model.lay({{12, -0.25, -10.25}, {18.25, 0, -3.5}}, "Waiting_Room_Carpet");
  model.cut({{14, 0, -3.5}, {15.5, 2.25, -3}});

  // The forecourt ends at a canal. The mill on the far bank is distant enough to answer with an echo.
  model.lay({{-22, -4, 20}, {22, -1, 21}}, "Quay_Concrete");
  model.lay({{-30, -4, 21}, {30, -3.5, 61}}, "Canal_Water");
  model.lay({{-30, -4, 61}, {30, 16, 62}}, "Mill_Brick");
  return model.to_obj();
}

}  // namespace earshot
