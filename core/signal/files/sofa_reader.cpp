#include "core/signal/files/sofa_reader.h"

#include <fmt/format.h>
#include <hdf5.h>
#include <algorithm>

#include <cmath>
#include <glm/gtc/constants.hpp>

#include "core/base/error.h"
#include "core/base/space.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

constexpr double max_sofa_values = 1e9;

/// Owns an identifier of the HDF5 library, which is negative if opening failed.
struct Hdf5Object {
  explicit Hdf5Object(hid_t opened) : id(opened) {}
  Hdf5Object(const Hdf5Object&) = delete;
  Hdf5Object& operator=(const Hdf5Object&) = delete;
  ~Hdf5Object() { H5Idec_ref(id); }

  hid_t id;
};

/// The values of a variable. The first dimension lists the measurements, or has one entry that holds for all of them.
struct SofaVariable {
  std::vector<hsize_t> sizes;
  std::vector<float> values;

  [[nodiscard]] std::span<const float> of(size_t measurement) const {
    const size_t count = values.size() / sizes[0];
    return std::span(values).subspan(std::min<size_t>(measurement, sizes[0] - 1) * count, count);
  }
};

[[noreturn]] void fail_not_hrirs(std::string_view sign) {
  throw Error(
      fmt::format("is not a SOFA file of head-related impulse responses: {}; use a set of the convention "
                  "SimpleFreeFieldHRIR",
                  sign));
}

SofaVariable read_variable(const Hdf5Object& file, const char* name) {
  const Hdf5Object data(H5Dopen2(file.id, name, H5P_DEFAULT));
  const Hdf5Object space(H5Dget_space(data.id));
  const hssize_t count = H5Sget_simple_extent_npoints(space.id);
  if (count <= 0) fail_not_hrirs(fmt::format("it has no {}", name));
  if (static_cast<double>(count) > max_sofa_values)
    throw Error("is too large: it has more than a billion samples; use a set with fewer directions");
  SofaVariable variable{std::vector<hsize_t>(std::max(H5Sget_simple_extent_ndims(space.id), 1), 1),
                        std::vector<float>(count)};
  H5Sget_simple_extent_dims(space.id, variable.sizes.data(), nullptr);
  if (H5Dread(data.id, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, variable.values.data()) < 0 ||
      !std::ranges::all_of(variable.values, [](float value) { return std::isfinite(value); })) {
    throw Error(fmt::format("is damaged: its {} cannot be read as finite numbers; copy it again", name));
  }
  return variable;
}

bool has_cartesian_positions(const Hdf5Object& file) {
  const Hdf5Object attribute(H5Aopen_by_name(file.id, "SourcePosition", "Type", H5P_DEFAULT, H5P_DEFAULT));
  const Hdf5Object type(H5Aget_type(attribute.id));
  const Hdf5Object space(H5Aget_space(attribute.id));
  if (H5Tget_class(type.id) != H5T_STRING || H5Sget_simple_extent_npoints(space.id) != 1) return false;
  if (H5Tis_variable_str(type.id) <= 0) {
    std::string text(H5Tget_size(type.id), 0);
    return H5Aread(attribute.id, type.id, text.data()) >= 0 && matches_pattern(text, "cartesian*");
  }
  char* text = nullptr;
  H5Aread(attribute.id, type.id, static_cast<void*>(&text));
  const std::unique_ptr<char, herr_t (*)(void*)> owner(text, H5free_memory);
  return text != nullptr && matches_pattern(text, "cartesian*");
}

/// SOFA has X ahead, Y to the left and Z up.
Vec3 sofa_direction(float leftward, float upward) {
  return {std::cos(leftward) * std::cos(upward), std::sin(leftward) * std::cos(upward), std::sin(upward)};
}

std::vector<Vec3> read_positions(const Hdf5Object& file, size_t measurements) {
  const SofaVariable stored = read_variable(file, "SourcePosition");
  if (stored.sizes != std::vector<hsize_t>{measurements, 3})
    fail_not_hrirs("its responses do not each have a direction");
  const bool is_cartesian = has_cartesian_positions(file);
  std::vector<Vec3> positions(measurements);
  for (size_t one = 0; one < measurements; ++one) {
    const std::span<const float> at = stored.of(one);
    positions[one] = is_cartesian ? Vec3(at[0], at[1], at[2])
                                  : (at[2] > 0 ? at[2] : 1) * sofa_direction(glm::radians(at[0]), glm::radians(at[1]));
  }
  return positions;
}

void find_covered_rows(std::span<const Vec3> positions, HrirSet& set) {
  for (const Vec3 position : positions) {
    const float elevation = std::atan2(position.z, std::hypot(position.x, position.y));
    const auto row =
        static_cast<uint32_t>(std::lround((elevation / glm::pi<float>() + 0.5F) * (HrirSet::elevations - 1)));
    if (row == 0 || row == HrirSet::elevations - 1) continue;
    set.lowest_row = std::min(set.lowest_row, row);
    set.highest_row = std::max(set.highest_row, row);
  }
}

/// Returns the measurement nearest to a place of the grid. Of several distances, the one nearest to 1 m is preferred.
size_t nearest_measurement(std::span<const Vec3> positions, size_t place) {
  const float rightward = glm::two_pi<float>() * static_cast<float>(place % HrirSet::azimuths) / HrirSet::azimuths;
  const Vec3 wanted = sofa_direction(-rightward, HrirSet::elevation_of_row(place / HrirSet::azimuths));
  return std::ranges::min_element(positions, {},
                                  [&](Vec3 position) { return glm::dot(position - wanted, position - wanted); }) -
         positions.begin();
}

}  // namespace

HrirSet read_sofa_file(const std::filesystem::path& file) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  if (H5Fis_hdf5(path_to_utf8(file).c_str()) <= 0) fail_not_hrirs("it is in another format");
  // Locking fails on some network drives, and is not needed for reading.
  const Hdf5Object access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_file_locking(access.id, false, true);
  const Hdf5Object sofa(H5Fopen(path_to_utf8(file).c_str(), H5F_ACC_RDONLY, access.id));
  if (sofa.id < 0) throw Error("is cut short or damaged; copy it again");

  const SofaVariable responses = read_variable(sofa, "Data.IR");
  if (responses.sizes.size() != 3 || responses.sizes[1] != 2) fail_not_hrirs("its responses are not for two ears");
  const std::vector<Vec3> positions = read_positions(sofa, responses.sizes[0]);
  const float rate_hz = read_variable(sofa, "Data.SamplingRate").values[0];
  if (rate_hz < 8000 || rate_hz > 768'000) fail_not_hrirs(fmt::format("its sample rate is {} Hz", rate_hz));
  const SofaVariable delays =
      H5Lexists(sofa.id, "Data.Delay", H5P_DEFAULT) > 0 ? read_variable(sofa, "Data.Delay") : SofaVariable{{1}, {0, 0}};

  HrirSet set{static_cast<uint32_t>(std::lround(rate_hz))};
  find_covered_rows(positions, set);
  const size_t taps = std::min<size_t>(responses.sizes[2], HrirSet::longest_frames * set.rate_hz / sample_rate_hz);
  for (size_t place = 0; place < HrirSet::azimuths * HrirSet::elevations; ++place) {
    const size_t nearest = nearest_measurement(positions, place);
    for (size_t ear = 0; ear < 2; ++ear) {
      std::ranges::copy(responses.of(nearest).subspan(ear * responses.sizes[2], taps),
                        std::back_inserter(set.responses[ear]));
      set.delays_s[ear].push_back((ear == 0 ? delays.of(nearest).front() : delays.of(nearest).back()) / rate_hz);
    }
  }
  return set;
}

}  // namespace earshot
