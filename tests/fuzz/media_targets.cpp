#include "tests/fuzz/media_targets.h"

#include "core/audition/render_data.h"
#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/text_encoding.h"
#include "core/level/importer/assimp/plain_files.h"
#include "core/level/importer/fbx/fbx_reader.h"
#include "core/level/importer/gltf/gltf_reader.h"
#include "core/signal/files/sound_file.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

void require_sound_mesh(const MeshFile& file) {
  const Mesh& mesh = file.mesh;
  size_t in_parts = 0;
  for (const MeshPart& part : file.parts) in_parts += part.triangle_count;
  const auto is_named = [&](uint32_t material) { return material < mesh.material_names.size(); };
  if (in_parts != mesh.triangles.size() || mesh.triangle_materials.size() != in_parts ||
      !std::ranges::all_of(mesh.triangle_materials, is_named))
    throw std::logic_error("a mesh's parts or materials do not match its triangles");
}

constexpr size_t render_header_bytes = 28;
constexpr size_t hrtf_rows_bytes = 2 * sizeof(uint32_t);

std::string render_data_with(BusRecordings recordings) {
  return RenderData{{1, 17, std::vector<HrtfFilters::Direction>(HrirSet::azimuths * HrirSet::elevations)},
                    std::move(recordings)}
      .bytes();
}

}  // namespace

void fuzz_mesh(std::string_view bytes, const std::filesystem::path& file) {
  SourceFiles sources;
  try {
    if (bytes.starts_with("glTF") || bytes.starts_with('{')) {
      require_sound_mesh(read_gltf(bytes, file, sources));
    } else if (bytes.starts_with('<')) {
      MeshBuilder builder;
      plain_collada(decode_stored_text(bytes), builder);
    } else if (bytes.starts_with('#')) {
      Warnings warnings;
      plain_obj(decode_stored_text(bytes), file.parent_path(), sources, warnings);
    } else {
      require_sound_mesh(read_fbx(bytes));
    }
  } catch (const Error& problem) {
    // The importer's parent process adds the name.
    throw Error(file, problem.what());
  }
}

void fuzz_sound(const std::filesystem::path& file) {
  SoundReader reader(file);
  const SoundHeader& header = reader.header();
  if (header.loop && (header.loop->start < 0 || header.loop->end > header.frames))
    throw std::logic_error("a loop lies outside its sound");
  std::vector<float> samples(256 * static_cast<size_t>(header.channels));
  samples.resize(reader.read(samples));
  if (!std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= max_sample; }))
    throw std::logic_error("a damaged sample was read");
  if (header.loop && reader.try_seek(header.loop->start)) reader.read(samples);
}

void fuzz_render_data(std::string_view bytes, const std::filesystem::path& name) {
  static const std::string without_recordings = render_data_with({});
  const std::string_view filters = std::string_view(without_recordings).substr(render_header_bytes + hrtf_rows_bytes);
  const size_t rows = std::min(bytes.size(), hrtf_rows_bytes);
  const std::string body = std::string(bytes.substr(0, rows))
                               .append(filters.substr(0, filters.size() - sizeof(uint32_t)))
                               .append(bytes.substr(rows));
  ByteWriter file;
  file.put_bytes(without_recordings.substr(0, render_header_bytes - sizeof(uint64_t)));
  file.put(hash_bytes(body));
  file.put_bytes(body);
  RenderData::read(file.bytes(), name);
}

std::vector<std::string> mesh_inputs() {
  std::vector<std::string> inputs{read_file(source_file("tests/fixtures/meshes/child.fbx"))};
  for (const std::filesystem::path& file : entries_of(source_file("tests/fixtures/meshes")))
    inputs.push_back((file.extension() == ".obj" ? "#\n" : "") + read_file(file));
  return inputs;
}

std::vector<std::string> sound_inputs() {
  const ScratchFolder folder;
  std::vector<std::string> inputs;
  for (const auto& [format, channels] :
       {std::pair(SoundFormat::float_wav, 1), {SoundFormat::large_float_wav, 6}, {SoundFormat::ogg_vorbis, 2}}) {
    SoundWriter writer(folder / "seed", channels, format);
    writer.write(std::vector<float>(120, 0.25F));
    writer.commit();
    inputs.push_back(read_file(folder / "seed"));
  }
  // A sampler chunk with one loop, from frame 10 to frame 100.
  const std::array<uint32_t, 16> loop{60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 10, 100, 0, 0};
  inputs.push_back(inputs.front());
  inputs.back().insert(inputs.back().find("data"), "smpl" + std::string(bytes_of(loop)));
  return inputs;
}

std::vector<std::string> render_data_inputs() {
  const std::vector<float> response{1, 0.5F, -0.25F};
  BusRecording hall{{response, response}};
  hall.decay_ratios.fill(1);
  std::string bytes = render_data_with({{"hall", hall}});
  bytes.erase(render_header_bytes + hrtf_rows_bytes,
              render_data_with({}).size() - render_header_bytes - hrtf_rows_bytes - sizeof(uint32_t));
  return {bytes.substr(render_header_bytes)};
}

}  // namespace earshot
