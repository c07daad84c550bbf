#include "render/wave_picture.h"

namespace earshot {

SlicePicture wave_picture(const WaveMovie& movie, size_t frame) {
  const Int3 size = movie.cells.size;
  // The picture's axes are the two along which the movie's cells extend, so both have the same order of cells.
  const int across = size.x == 1 ? 1 : 0;
  const int down = size.z == 1 ? 1 : 2;
  const glm::mat3 axes(1);
  const float cell_m = movie.lattice.spacing_m;
  const Slice slice{
      std::array{SliceKind::vertical_x, SliceKind::horizontal, SliceKind::vertical_z}.at(3 - across - down),
      movie.lattice.position_of(movie.cells.origin) - cell_m / 2 * (axes[across] + axes[down]),
      axes[across],
      axes[down],
      cell_m,
      {size[across], size[down]}};
  const auto image = std::make_shared<Image>(slice.size);
  for (Int2 pixel(0); pixel.y < slice.size.y; ++pixel.y) {
    for (pixel.x = 0; pixel.x < slice.size.x; ++pixel.x) {
      const float value = static_cast<float>(movie.frames[frame][slice.offset_of(pixel)]) / 127;
      const float strength = std::abs(value);
      const Vec3 hue = glm::mix(Vec3(value > 0 ? compression_color : rarefaction_color), Vec3(255),
                                std::max(2 * strength - 1.2F, 0.0F));
      image->set(pixel, Color(glm::mix(Vec3(20, 22, 27), hue, std::min(1.8F * strength, 1.0F)),
                              175 + 80 * std::min(2 * strength, 1.0F)));
    }
  }
  const auto surface = std::make_shared<Mesh>();
  surface->add_quad(slice.corner, slice.down * cell_m * static_cast<float>(slice.size.y),
                    slice.right * cell_m * static_cast<float>(slice.size.x));
  return {slice, image, surface};
}

}  // namespace earshot
