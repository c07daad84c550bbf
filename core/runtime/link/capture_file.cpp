#include "core/runtime/link/capture_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <utility>

#include "core/runtime/format/compression.h"

namespace earshot {
namespace {

constexpr std::string_view capture_magic = "EARSHOT-CAPTURE\n";
constexpr size_t capture_header_bytes = capture_magic.size() + sizeof capture_format_version;
constexpr size_t most_block_frames = 64;
/// A block is written once it has a quarter of this, so no frame of a real game takes it over the limit.
constexpr size_t most_block_bytes = size_t{64} << 20;
/// This is about four days at 30 frames a second.
constexpr size_t most_capture_frames = 10'000'000;
constexpr int fast_compression_level = 1;

}  // namespace

CaptureWriter::CaptureWriter(std::filesystem::path file) : file_(std::move(file)), stream_(file_, std::ios::binary) {
  write(std::string(capture_magic).append(bytes_of(std::array{capture_format_version})));
}

void CaptureWriter::write(std::string_view bytes) {
  if (!stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
    throw Error(file_, "cannot be written: " + std::generic_category().message(errno));
}

void CaptureWriter::add(GameFrame frame) {
  constexpr double restart_gap_s = 1;
  const double step_s = frame.time_s - std::exchange(last_game_time_s_, frame.time_s).value_or(frame.time_s);
  frame.time_s = time_s_ += step_s >= 0 ? step_s : restart_gap_s;
  const FrameLevel level = frame.levels.empty() ? FrameLevel() : frame.levels.front();
  route_.push_back({time_s_, level.geometry_hash,
                    glm::clamp(level.place.to_own(frame.listener.position), -max_coordinate_m, max_coordinate_m)});
  frame.write(frames_);
  if (time_s_ - route_.front().time_s > 0.95 || route_.size() == most_block_frames ||
      frames_.bytes().size() > most_block_bytes / 4)
    flush();
}

void CaptureWriter::flush() {
  if (route_.empty()) return;
  const std::string route = pack_block(bytes_of(std::exchange(route_, {})), fast_compression_level);
  const std::string frames = pack_block(std::exchange(frames_, {}).bytes(), fast_compression_level);
  const std::array sizes{static_cast<uint32_t>(route.size()), static_cast<uint32_t>(frames.size())};
  write(std::string(bytes_of(sizes)) + route + frames);
}

Capture::Capture(std::shared_ptr<const ByteSource> source, Warnings& warnings) : source_(std::move(source)) {
  const std::string header = source_->read(0, std::min<uint64_t>(source_->size(), capture_header_bytes));
  if (!header.starts_with(capture_magic)) throw Error(file(), "is not a capture of Earshot");
  const auto version = ByteReader(std::string_view(header).substr(capture_magic.size()), file()).get<uint32_t>();
  if (version > capture_format_version)
    throw Error(file(), fmt::format("has format {}, and was written by a newer Earshot", version));
  try {
    for (uint64_t offset = capture_header_bytes; offset < source_->size();) offset = read_block(offset);
  } catch (const Error& problem) {
    if (route_.empty()) throw;
    warnings.push_back(fmt::format("{}; the first {:.1f} s are read", problem.what(), duration_s()));
  }
  if (route_.empty())
    throw Error(file(), "has no frames; the game did not update a scene with a listener for a second");
}

uint64_t Capture::read_block(uint64_t offset) {
  std::array<uint32_t, 2> sizes{};
  const uint64_t route_offset = offset + sizeof sizes;
  if (route_offset <= source_->size())
    sizes = ByteReader(source_->read(offset, sizeof sizes), file()).get<decltype(sizes)>();
  const uint64_t end = route_offset + sizes[0] + sizes[1];
  if (end > source_->size()) throw Error(file(), "is cut short");
  constexpr size_t most_route_bytes = most_block_frames * sizeof(RoutePoint);
  if (sizes[0] > 2 * most_route_bytes || sizes[1] > 2 * most_block_bytes)
    fail_damaged(file(), "a block has an impossible size");

  const std::string bytes = unpack_block(source_->read(route_offset, sizes[0]), most_route_bytes, file());
  ByteReader reader(bytes, file());
  std::vector<RoutePoint> points;
  for (double earliest_s = route_.empty() ? 0 : duration_s(); points.empty() || !reader.rest().empty();) {
    const RoutePoint& point = points.emplace_back(reader.get<RoutePoint>());
    reader.require(point.time_s >= earliest_s && point.time_s < 1e12 && is_in_world(point.position),
                   "the route is out of range");
    earliest_s = point.time_s;
  }
  if (route_.size() + points.size() > most_capture_frames)
    throw Error(file(), fmt::format("has more than {} frames", most_capture_frames));
  blocks_.push_back({route_.size(), points.size(), route_offset + sizes[0], sizes[1]});
  route_.insert(route_.end(), points.begin(), points.end());
  return end;
}

Capture::Stretch Capture::stretch_around(size_t frame) const {
  const Block& block = *(std::ranges::upper_bound(blocks_, frame, {}, &Block::first_frame) - 1);
  const std::string bytes = unpack_block(source_->read(block.offset, block.size), most_block_bytes, file());
  ByteReader reader(bytes, file());
  Stretch stretch{block.first_frame};
  while (stretch.frames.size() < block.frame_count) stretch.frames.push_back(GameFrame::read(reader));
  return stretch;
}

}  // namespace earshot
