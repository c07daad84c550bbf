#include "core/workflow/bake_workflow.h"

#include "core/bake/job/probe_reuse.h"
#include "core/bake/store/previous_bake.h"
#include "core/base/os/files.h"
#include "core/workflow/bake_combining.h"

namespace earshot {

BakeWorkflow::BakeWorkflow(Scene scene, BakeRequest request, BakeTarget target, bool writes_shard)
    : scene_(std::move(scene)), request_(std::move(request)), target_(std::move(target)), writes_shard_(writes_shard) {}

std::filesystem::path BakeWorkflow::output_file() const {
  return writes_shard_ ? shard_file_of(target_.file, request_.shard) : target_.file;
}

BakeWorkflow::Start BakeWorkflow::prepare(std::vector<Vec3> layout) const {
  if (writes_shard_) return prepare_dry_run(std::move(layout));
  Warnings warnings;
  Start start = start_from(std::move(layout), read_bake_to_replace(target_, warnings));
  start.warnings = std::move(warnings);
  return start;
}

BakeWorkflow::Start BakeWorkflow::prepare_dry_run(std::vector<Vec3> layout) const {
  return start_from(std::move(layout), read_bake_to_reuse(target_.file));
}

BakeWorkflow::Start BakeWorkflow::start_from(std::vector<Vec3> layout, const std::optional<Bake>& earlier) const {
  Start start{empty_bake(scene_, std::move(layout))};
  if (writes_shard_) adopt_shard(start.bake);
  if (earlier) adopt_probes(*earlier, start.bake);
  start.lowered_probes = count_lowered_probes(start.bake, request_);
  for (const std::filesystem::path& file : target_.other_bakes) {
    if (const std::optional<Bake> other = read_bake_to_reuse(file)) take_better_probes(*other, scene_, start.bake);
  }
  start.in_files = start.bake;
  start.in_files.file_hash = earlier ? earlier->file_hash : 0;
  // A shard does not look at what the other shards have left, because there may be thousands.
  if (writes_shard_) adopt_waiting({ProbeStore::parts_of(target_.file), scene_}, start.bake);
  adopt_waiting(writes_shard_ ? WaitingProbes(parts(), scene_) : WaitingProbes(target_.file, scene_), start.bake);
  return start;
}

void BakeWorkflow::adopt_shard(Bake& bake) const {
  try {
    adopt_probes(ShardFile::read(output_file()).bake, bake);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a missing or damaged shard is simply baked again.
  }
  std::ranges::replace_if(
      bake.probes, [&](const ProbePointer& probe) { return !scene_.can_reuse(probe); }, nullptr);
}

void BakeWorkflow::adopt_waiting(const WaitingProbes& waiting, Bake& bake) const {
  for (size_t number = 0; number < bake.probes.size(); ++number) {
    const Vec3 position = bake.layout->positions()[number];
    ProbePointer& probe = bake.probes[number];
    if (request_.includes(number, position)) {
      if (ProbePointer found = waiting.find(position, request_.quality_at(position))) probe = std::move(found);
      continue;
    }
    // Outside the area, a waiting probe only takes the place of one that is missing or stale. The finest comes first.
    for (const Quality quality : {Quality::fine, Quality::standard, Quality::draft}) {
      if (ProbePointer found = scene_.fits(probe) ? nullptr : waiting.find(position, quality)) probe = std::move(found);
    }
  }
}

std::unique_ptr<BakeJob> BakeWorkflow::start_job(Bake start, ProbeStore store,
                                                 std::function<void()> on_progress) const {
  return std::make_unique<BakeJob>(scene_, std::move(start), request_, std::move(store), std::move(on_progress));
}

BakeWorkflow::Saved BakeWorkflow::combine_with_file(const Bake& baked, const Bake& in_files,
                                                    const Scene& latest) const {
  Saved saved;
  const std::optional<Bake> theirs = read_bake_to_replace(target_, saved.warnings);
  const bool has_other_inputs = theirs && theirs->inputs != scene_.inputs;
  const auto warn = [&](const std::string& text) { saved.warnings.emplace_back(Error(target_.file, text).what()); };
  const bool is_replaced = has_other_inputs && theirs->file_hash != in_files.file_hash;
  const auto is_valid_only_now = [&](const ProbePointer& probe) { return latest.fits(probe) && !scene_.fits(probe); };
  saved.is_superseded = has_other_inputs && (theirs->inputs == latest.inputs ||
                                             (is_replaced && std::ranges::any_of(theirs->probes, is_valid_only_now)));
  if (theirs && saved.is_superseded) {
    warn(
        "already holds a bake of the edited level, so only those new probes that are still valid were added to it; the "
        "others wait for a later bake");
    saved.bake = add_to_newer_bake(baked, *theirs, latest);
    return saved;
  }
  if (is_replaced) warn("was replaced during this bake by a bake of other inputs, which becomes the previous bake");
  saved.bake = combine_bakes({baked, in_files, theirs}, scene_, request_);
  saved.bake.rooms = scene_.rooms();
  for (size_t number = 0; number < baked.probes.size(); ++number) {
    const bool is_requested = request_.includes(number, baked.layout->positions()[number]);
    if (is_requested && scene_.fits(baked.probes[number]) && !scene_.fits(saved.bake.probes[number]))
      ++saved.lost_probes;
  }
  return saved;
}

BakeWorkflow::Saved BakeWorkflow::save(const Bake& baked, const Bake& in_files, const Scene& latest) const {
  // The rooms are found before the lock is taken. Of a set of shards, only the first holds them.
  const auto rooms = writes_shard_ && request_.shard.index > 0 ? nullptr : scene_.rooms();
  // A shard takes the bake's lock too, so that a merge cannot delete a shard that it has not read.
  const FileLock lock = lock_for_writing(target_.file);
  Saved saved;
  if (writes_shard_) {
    ShardFile shard = ShardFile::of(baked, request_, scene_.engine->id());
    shard.bake.rooms = rooms;
    shard.save(output_file());
    saved.bake = shard.bake;
  } else {
    saved = combine_with_file(baked, in_files, latest);
    if (saved.lost_probes > 0) return {.lost_probes = saved.lost_probes};
    saved.bake.file_hash = replace_bake(saved.bake, target_.file, saved.warnings);
  }
  parts().remove(saved.bake.probes);
  if (!writes_shard_ && !saved.is_superseded) parts().remove(baked.probes);
  return saved;
}

}  // namespace earshot
