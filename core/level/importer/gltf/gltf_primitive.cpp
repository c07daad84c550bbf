#include "core/level/importer/gltf/gltf_primitive.h"

#include <draco/compression/decode.h>
#include <fmt/format.h>

#include <cstring>
#include <numeric>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/level/importer/common/shape.h"

namespace earshot {
namespace {

struct ComponentType {
  int code;
  size_t bytes;
  double (*read)(const char*);
  double full_scale;
};

template <typename T>
constexpr ComponentType component_type(int code) {
  return {code, sizeof(T),
          [](const char* stored) {
            T value{};
            std::memcpy(&value, stored, sizeof value);
            return static_cast<double>(value);
          },
          std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1};
}

ComponentType component_type_of(const Gltf& accessor) {
  constexpr std::array types{component_type<int8_t>(5120),   component_type<uint8_t>(5121),
                             component_type<int16_t>(5122),  component_type<uint16_t>(5123),
                             component_type<uint32_t>(5125), component_type<float>(5126)};
  const auto* type = std::ranges::find(types, accessor.at("componentType").get<int>(), &ComponentType::code);
  if (type == types.end()) throw Error("is damaged: an accessor has no known component type; export it again");
  return *type;
}

/// Reads `count` elements from the buffer view and the offset that `place` names.
std::vector<double> read_elements(GltfFile& file, const Gltf& place, ComponentType type, size_t count,
                                  size_t components) {
  const std::string_view bytes = file.view(place.at("bufferView"));
  const size_t size = components * type.bytes;
  const size_t stride = std::max(file.entry("bufferViews", place.at("bufferView")).value("byteStride", size), size);
  const size_t offset = place.value("byteOffset", size_t{0});
  if (count > 0 &&
      (offset > bytes.size() || size > bytes.size() - offset || count - 1 > (bytes.size() - offset - size) / stride)) {
    throw Error("is damaged: an accessor reaches beyond its data; export it again");
  }
  std::vector<double> numbers(count * components);
  for (size_t number = 0; number < numbers.size(); ++number)
    numbers[number] = type.read(&bytes[offset + number / components * stride + number % components * type.bytes]);
  return numbers;
}

void apply_sparse(GltfFile& file, const Gltf& accessor, size_t components, std::vector<double>& numbers) {
  const Gltf& sparse = accessor.at("sparse");
  const size_t count = sparse.at("count");
  const auto places = read_elements(file, sparse.at("indices"), component_type_of(sparse.at("indices")), count, 1);
  const auto values = read_elements(file, sparse.at("values"), component_type_of(accessor), count, components);
  for (size_t element = 0; element < count; ++element) {
    const size_t first = index_from(places[element]) * components;
    if (first >= numbers.size())
      throw Error("is damaged: a sparse accessor changes a missing element; export it again");
    std::copy_n(&values[element * components], components, &numbers[first]);
  }
}

void apply_normalization(const Gltf& accessor, std::vector<double>& numbers) {
  const double full_scale = component_type_of(accessor).full_scale;
  if (!accessor.value("normalized", false) || full_scale == 1) return;
  for (double& number : numbers) number = std::max(number / full_scale, -1.0);
}

}  // namespace

std::vector<double> read_accessor(GltfFile& file, const Gltf& index, size_t components) {
  const Gltf& accessor = file.entry("accessors", index);
  const std::map<size_t, std::string> type_names{{1, "SCALAR"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
  if (accessor.at("type") != type_names.at(components)) {
    throw Error(fmt::format("is damaged: accessor {} should be of type {}; export it again", index.dump(),
                            type_names.at(components)));
  }
  const size_t count = accessor.at("count");
  if (count > 3 * max_triangles)
    throw Error(fmt::format("has more than {} triangles; export a lower level of detail", max_triangles));
  std::vector<double> numbers = accessor.contains("bufferView")
                                    ? read_elements(file, accessor, component_type_of(accessor), count, components)
                                    : std::vector<double>(count * components);
  if (accessor.contains("sparse")) apply_sparse(file, accessor, components, numbers);
  apply_normalization(accessor, numbers);
  return numbers;
}

GltfPrimitive::GltfPrimitive(GltfFile& file, const Gltf& primitive)
    : file_(file), primitive_(primitive), compression_(extension_of(primitive, "KHR_draco_mesh_compression")) {
  if (compression_.is_null()) return;
  const std::string_view bytes = file.view(compression_.at("bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!mesh.ok()) throw Error("is damaged: its Draco data cannot be decompressed; export it again");
  decoded_ = std::move(mesh).value();
}

std::vector<double> GltfPrimitive::attribute(const std::string& name, size_t components) const {
  const Gltf& index = member_of(primitive_.at("attributes"), name);
  if (index.is_null()) return {};
  const Gltf& id = member_of(member_of(compression_, "attributes"), name);
  if (id.is_null()) return read_accessor(file_, index, components);
  const draco::PointAttribute* stored = decoded_->GetAttributeByUniqueId(id.get<uint32_t>());
  if (stored == nullptr) throw Error(fmt::format("is damaged: its Draco data lacks {}; export it again", name));
  std::vector<double> numbers(decoded_->num_points() * components);
  for (draco::PointIndex point(0); point < decoded_->num_points(); ++point) {
    stored->ConvertValue(stored->mapped_index(point), static_cast<int8_t>(components),
                         &numbers[point.value() * components]);
  }
  if (!stored->normalized()) apply_normalization(file_.entry("accessors", index), numbers);
  return numbers;
}

std::vector<uint32_t> GltfPrimitive::triangle_corners(size_t vertex_count) const {
  std::vector<uint32_t> corners;
  if (decoded_) {
    for (draco::FaceIndex face(0); face < decoded_->num_faces(); ++face) {
      for (const draco::PointIndex& point : decoded_->face(face)) corners.push_back(point.value());
    }
    return corners;
  }
  constexpr int list_mode = 4;
  constexpr int strip_mode = 5;
  const int mode = primitive_.value("mode", list_mode);
  if (mode < list_mode) return {};
  std::vector<uint32_t> listed(vertex_count);
  std::iota(listed.begin(), listed.end(), 0);
  if (primitive_.contains("indices")) {
    const std::vector<double> numbers = read_accessor(file_, primitive_.at("indices"), 1);
    listed.resize(numbers.size());
    std::ranges::transform(numbers, listed.begin(), index_from);
  }
  if (mode == list_mode) return listed;
  for (size_t last = 2; last < listed.size(); ++last) {
    std::array triangle{listed[mode == strip_mode ? last - 2 : 0], listed[last - 1], listed[last]};
    if (mode == strip_mode && last % 2 == 1) std::swap(triangle[0], triangle[1]);
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  }
  return corners;
}

}  // namespace earshot
