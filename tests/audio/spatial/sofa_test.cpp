#include <hdf5.h>

#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

void add_sofa_variable(hid_t file, const char* name, const std::vector<hsize_t>& sizes,
                       const std::vector<float>& values) {
  const hid_t space = H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr);
  const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_chunk(layout, static_cast<int>(sizes.size()), sizes.data());
  H5Pset_deflate(layout, 1);
  const hid_t data = H5Dcreate2(file, name, H5T_IEEE_F64LE, space, H5P_DEFAULT, layout, H5P_DEFAULT);
  H5Dwrite(data, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  for (const hid_t object : {data, layout, space}) H5Idec_ref(object);
}

/// Writes a set with a measurement for every degree. Each response is an impulse. For a sound from the side, it is 12
/// dB weaker at the far ear, where the file's delay makes it 0.5 ms later.
void write_dense_sofa(const std::filesystem::path& path, hsize_t ears) {
  constexpr hsize_t count = hsize_t{360} * 179;
  constexpr hsize_t taps = 16;
  constexpr float rate_hz = 44'100;
  std::vector<float> positions;
  std::vector<float> delays;
  std::vector<float> responses(count * ears * taps);
  for (size_t one = 0; one < count; ++one) {
    const size_t row = one / 360;
    const Vec2 angles_deg(one % 360, static_cast<float>(row) - 89);
    positions.insert(positions.end(), {angles_deg.x, angles_deg.y, 1.2F});
    const float leftward = std::sin(glm::radians(angles_deg.x)) * std::cos(glm::radians(angles_deg.y));
    for (size_t ear = 0; ear < ears; ++ear) {
      const float farness = std::max(ear == 0 ? -leftward : leftward, 0.0F);
      responses[(one * ears + ear) * taps] = db_to_gain(-12 * farness);
      delays.push_back(0.0005F * rate_hz * farness);
    }
  }
  const hid_t file = H5Fcreate(path_to_utf8(path).c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  add_sofa_variable(file, "Data.IR", {count, ears, taps}, responses);
  add_sofa_variable(file, "Data.Delay", {count, ears}, delays);
  add_sofa_variable(file, "Data.SamplingRate", {1}, {rate_hz});
  add_sofa_variable(file, "SourcePosition", {count, 3}, positions);
  H5Fclose(file);
}

TEST(Sofa, ADenseSetPlaysWithItsOwnLevelsAndDelays) {
  const ScratchFolder folder;
  write_dense_sofa(folder / "dense.sofa", 2);
  MixingDesk desk({Layout::binaural, folder / "dense.sofa"});
  const Channels& heard = desk.response_to(heard_as({.dry_db = 0}, to_the_right), 0.1);
  EXPECT_NEAR(rightward_db(heard), 12, 0.5);
  const auto peak_frame = [&](size_t ear) { return std::ranges::max_element(heard[ear]) - heard[ear].begin(); };
  EXPECT_NEAR(static_cast<double>(peak_frame(0) - peak_frame(1)), 0.0005 * sample_rate_hz, 1);
}

TEST(Sofa, ARefusalGivesTheTrueCause) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "ears.sofa";
  write_dense_sofa(file, 1);
  EXPECT_THAT(refusal_of([&] { load_hrtf_filters(file); }), HasSubstr("its responses are not for two ears"));
  resize_file(file, file_size(file) / 2);
  EXPECT_THAT(refusal_of([&] { load_hrtf_filters(file); }), HasSubstr("ears.sofa: is cut short or damaged"));
}

}  // namespace
}  // namespace earshot
