#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <deque>
#include <map>

#include "audio/dsp/limiter.h"
#include "audio/mixer/lane.h"

namespace earshot {

/// Identifies a playing lane; 0 means no lane. Handles are never reused, so using one after its lane ends is harmless.
using LaneHandle = uint64_t;

/// The part of the mix to output. `echo` is the wall echoes and the late echoes, and `wet` is those and the reverb.
enum class RenderPart : uint8_t { dry, wet, echo, both };

struct MixerFormat {
  Layout layout = Layout::stereo;
  std::shared_ptr<const Hrtf> hrtf;  ///< Only the binaural layout needs this.
  RenderPart part = RenderPart::both;
};

/// Meter readings: the peaks since the last Mixer::take_levels(), and the gain reduction by ducking and the limiter.
struct MixerLevels {
  std::array<float, max_channels> output{};
  std::array<float, max_buses> buses{};
  std::array<float, max_buses> ducking_db{};
  std::array<float, max_reverb_buses> reverb_sends{};
  float limiting_db = 0;
};

/// Mixes lanes through the buses, the reverbs and the limiter, for both live playback and offline rendering. A lane
/// plays one channel of one file.
///
/// One thread controls the mixer, and one thread, which may be the same, calls render(). render() never locks,
/// allocates or frees: commands reach it through queues, and the controlling thread frees what it no longer needs.
class Mixer {
 public:
  static constexpr size_t max_lanes = 2048;
  /// The mixer's latency, which comes from the limiter's look-ahead.
  static constexpr size_t latency_frames = block_frames;

  explicit Mixer(const MixerFormat& format = {});

  [[nodiscard]] Layout layout() const { return outputs_->layout; }
  [[nodiscard]] size_t channels() const { return channel_count(layout()); }

  /// Starts a lane and returns its handle, or 0 if no lane is free. `stream` is only needed for a streamed clip. A
  /// negative `source.first_frame` schedules the start: the wait is counted exactly from frames_rendered() at this
  /// call.
  LaneHandle start(ClipPointer clip, std::shared_ptr<FrameSource> stream, LaneSource source, const LaneTarget& target);
  void update(LaneHandle lane, const LaneTarget& target);
  void stop(LaneHandle lane);
  /// Releases the queued commands to render(), which applies them all in the same block. Also frees
  /// the lanes and reverbs that have finished.
  void commit();
  [[nodiscard]] bool is_playing(LaneHandle lane) const { return leases_.contains(lane); }
  [[nodiscard]] size_t free_lanes() const { return free_numbers_.size(); }

  /// Replaces the reverb bank, fading out the previous bank. Until a bank is set, there is no reverb.
  void set_reverb(std::shared_ptr<ReverbBank> reverb);
  void set_buses(const BusPlan& plan);
  /// Sets the rotation from head space to world space, in which the reverbs and the late echoes have their directions.
  void set_head_axes(const glm::mat3& axes);
  void set_echoes(const EchoTaps& taps);
  /// While `is_solo` is set, everything except the echoes is faded out.
  void set_echo_solo(bool is_solo) { is_echo_solo_ = is_solo; }
  void set_ceiling_db(float ceiling_db) { ceiling_ = db_to_gain(ceiling_db); }

  MixerLevels take_levels();
  [[nodiscard]] int64_t frames_rendered() const { return frames_rendered_; }
  /// Returns the number of blocks in which a stream's frames had not been read from the disk in time.
  [[nodiscard]] int late_stream_blocks() const { return outputs_->late_stream_blocks; }

  /// Renders the next block into `output`, with the channels interleaved.
  void render(std::span<float> output);

 private:
  struct Command {
    enum class Kind : uint8_t { start, update, stop, buses, echoes, head_axes };
    Kind kind = Kind::update;
    size_t number = 0;
    LaneTarget target;
    LaneSource source;
    int64_t sent_at_frame = 0;
    PredelayMemory* predelay_memory = nullptr;
  };
  /// Keeps a lane's clip and stream alive while the audio thread uses them.
  struct Lease {
    size_t number = 0;
    ClipPointer clip;
    std::shared_ptr<FrameSource> stream;
  };

  void send(const Command& command);
  void take_commands();
  void apply(Command command);
  void change_reverb_if_due();
  void add_echoes(std::span<Block> speakers);
  void add_lanes();
  void add_reverb(std::span<Block> speakers);

  // Used only by the controlling thread.
  std::map<LaneHandle, Lease> leases_;
  std::vector<LaneHandle> owners_;
  std::vector<size_t> free_numbers_;
  LaneHandle last_handle_ = 0;
  uint64_t sent_ = 0;
  BusPlan plan_;
  EchoTaps taps_;
  std::optional<glm::mat3> head_axes_;
  /// A lane's memory is allocated when the lane is first used, and is kept for later sounds.
  std::vector<std::unique_ptr<PredelayMemory>> predelay_memories_{max_lanes};
  std::deque<std::shared_ptr<ReverbBank>> reverbs_;

  // Shared between the two threads.
  moodycamel::ReaderWriterQueue<Command> commands_{4 * max_lanes};
  moodycamel::ReaderWriterQueue<BusSettings> bus_settings_;
  moodycamel::ReaderWriterQueue<EchoTaps> echo_settings_;
  moodycamel::ReaderWriterQueue<glm::mat3> coming_head_axes_;
  std::atomic<bool> is_echo_solo_ = false;
  moodycamel::ReaderWriterQueue<ReverbBank*> coming_reverbs_;
  moodycamel::ReaderWriterQueue<size_t> finished_lanes_{max_lanes};
  std::atomic<uint64_t> committed_ = 0;
  std::atomic<size_t> finished_reverbs_ = 0;
  std::atomic<int64_t> frames_rendered_ = 0;
  std::atomic<float> ceiling_ = infinity;
  std::array<PeakHold, max_channels> output_peaks_;
  std::array<PeakHold, max_reverb_buses> send_peaks_;
  PeakHold limiting_db_;

  // Used only by the audio thread.
  RenderPart part_;
  Glide solo_;
  uint64_t applied_ = 0;
  std::unique_ptr<LaneOutputs> outputs_;
  std::unique_ptr<FilterGroup> filter_group_ = std::make_unique<FilterGroup>();
  std::vector<Lane> lanes_;
  std::vector<size_t> playing_;  ///< The indices in `lanes_` of the playing lanes. Capacity for all lanes is reserved.
  ReverbBank* fading_reverb_ = nullptr;
  int fading_blocks_ = 0;
  Limiter limiter_;
};

}  // namespace earshot
