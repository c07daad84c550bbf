#include <fmt/format.h>

#include <utility>

#include "core/runtime/api/c_results.h"
#include "core/runtime/query/query.h"

struct EarshotQuerier {
  std::shared_ptr<const earshot::World> world;
  earshot::Query query{*world->bake()};
  earshot::World::Moment moment;
  std::vector<EarshotReverbBus> buses;
};

namespace earshot::c_api {
namespace {

/// Updates the querier's copy of the world's design, doors and states, and returns the querier. Throws if it is null.
EarshotQuerier& synced_with_world(EarshotQuerier* given) {
  EarshotQuerier& querier = *required(given, "querier");
  const std::shared_ptr<const Design> before = querier.moment.design;
  if (!querier.world->update(querier.moment)) return querier;
  const Design& design = *querier.moment.design;
  querier.query.set_doors(design.doors(), querier.moment.door_openness);
  if (querier.moment.design == before) return querier;
  querier.buses.resize(design.reverb().buses().size());
  std::ranges::transform(design.reverb().buses(), querier.buses.begin(), [&](const ReverbBus& bus) {
    return reverb_bus_of(design.reverb(), bus, design.name_of(bus));
  });
  return querier;
}

/// The caller's arrays for the results of one call.
struct Outputs {
  EarshotResult* results;
  SizedArray<EarshotBandAcoustics> acoustics;
  SizedArray<EarshotBandMix> mixes;

  void write(size_t index, const Answer& answer, const Mix& mix) const {
    results[index] = result_of(answer, mix);
    if (acoustics.is_wanted()) acoustics.write(index, band_acoustics_of(answer));
    if (mixes.is_wanted()) mixes.write(index, band_mix_of(mix));
  }
};

void query_source(EarshotQuerier& querier, Vec3 listener, const EarshotSource& source, const Outputs& outputs,
                  size_t index, EarshotMessage* message) {
  const Design& design = *querier.moment.design;
  const std::string_view name = source.category != nullptr ? source.category : "";
  const std::optional<size_t> category = design.find_category(name);
  if (!category)
    set_message(message, fmt::format(R"(the design has no category "{}"; the default is heard instead)", name));
  const Emission emission{point_of(source.position, "position"),
                          listener,
                          category.value_or(0),
                          gain_of(source.gain_db, "gain_db"),
                          lowpass_of(source.lowpass_hz, "lowpass_hz"),
                          require_in_range(source.highpass_hz, 0, 1e6F, "highpass_hz")};
  const Answer answer = querier.query.answer_with_doors(emission.source, listener);
  Mix mix = design.mix(answer, emission, querier.moment.state_levels);
  if (source.gain_db <= -extreme_gain_db)
    mix.dry_db = mix.through_db = mix.wet_db = mix.echo_db = mix.late_echo_db = silence_db;
  outputs.write(index, answer, mix);
  add_sends(ReverbSends::of(design.reverb(), mix), outputs.results[index]);
}

/// Answers every source that can be answered, and then throws for the first one that could not.
void query_each(EarshotQuerier& querier, Vec3 listener, std::span<const EarshotSource> sources, const Outputs& outputs,
                EarshotMessage* message) {
  size_t failures = 0;
  EarshotCode first_code = EARSHOT_OK;
  std::string first_failure;
  for (size_t index = 0; index < sources.size(); ++index) {
    EarshotMessage own;  // It is not zeroed, because that would slow every query down.
    const EarshotCode code = guarded(EARSHOT_BAD_BAKE, &own,
                                     [&] { query_source(querier, listener, sources[index], outputs, index, message); });
    if (code == EARSHOT_OK || failures++ > 0) continue;
    first_code = code;
    first_failure =
        sources.size() > 1 ? fmt::format("sources[{}]: {}", index, static_cast<const char*>(own.text)) : own.text;
  }
  if (failures > 1) first_failure += fmt::format("; {} failed too", counted(failures - 1, "later source"));
  if (failures > 0) throw CodedError(first_code, first_failure);
}

}  // namespace

extern "C" {

EARSHOT_API EarshotCode earshot_querier_open(EarshotWorld* world, EarshotQuerier** querier, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(querier, "querier") = nullptr;
    auto opened = std::make_unique<EarshotQuerier>(EarshotQuerier{required(world, "world")->shared});
    synced_with_world(opened.get());
    *querier = opened.release();
  });
}

EARSHOT_API void earshot_querier_close(EarshotQuerier* querier) {
  delete querier;
}

EARSHOT_API EarshotCode earshot_set_cache_budget(EarshotQuerier* querier, size_t bytes, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] { required(querier, "querier")->query.set_cache_budget(bytes); });
}

EARSHOT_API size_t earshot_cache_bytes(const EarshotQuerier* querier) {
  return querier != nullptr ? querier->query.cache_bytes() : 0;
}

EARSHOT_API EarshotCode earshot_prefetch(EarshotQuerier* querier, EarshotVector point, float radius_m,
                                         EarshotMessage* message) {
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    Query& query = required(querier, "querier")->query;
    // Only the doors are brought up to date, because this call must not move the list of reverb buses.
    World::Moment now;
    if (querier->world->update(now)) query.set_doors(now.design->doors(), now.door_openness);
    const Vec3 listener = point_of(point, "point");
    query.prefetch(listener, require_in_range(radius_m, 0, max_coordinate_m, "radius_m"));
    query.prepare_paths_around(listener, radius_m);
  });
}

EARSHOT_API EarshotCode earshot_query(EarshotQuerier* querier, EarshotVector listener, const EarshotSource* source,
                                      EarshotResult* result, EarshotMessage* message) {
  return earshot_query_batch(querier, listener, source, 1, result, message);
}

EARSHOT_API EarshotCode earshot_query_batch(EarshotQuerier* querier, EarshotVector listener,
                                            const EarshotSource* sources, size_t count, EarshotResult* results,
                                            EarshotMessage* message) {
  return earshot_query_bands(querier, listener, sources, count, results, nullptr, nullptr, message);
}

EARSHOT_API EarshotCode earshot_query_bands(EarshotQuerier* querier, EarshotVector listener,
                                            const EarshotSource* sources, size_t count, EarshotResult* results,
                                            EarshotBandAcoustics* acoustics, EarshotBandMix* mixes,
                                            EarshotMessage* message) {
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    if (count == 0) return;
    std::fill_n(required(results, "results"), count, result_of({}, {}));
    const Outputs outputs{results, {acoustics, "acoustics"}, {mixes, "mixes"}};
    for (size_t index = 0; index < count && (acoustics != nullptr || mixes != nullptr); ++index)
      outputs.write(index, {}, {});
    const std::span asked(required(sources, "sources"), count);
    const Vec3 ears = point_of(listener, "listener");
    query_each(synced_with_world(querier), ears, asked, outputs, message);
  });
}

EARSHOT_API EarshotCode earshot_outdoorness(EarshotQuerier* querier, EarshotVector point, float* outdoorness,
                                            EarshotMessage* message) {
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    const Bake& bake = required(querier, "querier")->query.bake();
    *required(outdoorness, "outdoorness") = outdoorness_at(bake, listener_stencil(bake, point_of(point, "point")));
  });
}

EARSHOT_API const EarshotReverbBus* earshot_reverb_buses(const EarshotQuerier* querier, size_t* count) {
  if (count != nullptr) *count = querier != nullptr ? querier->buses.size() : 0;
  return querier != nullptr ? querier->buses.data() : nullptr;
}

EARSHOT_API EarshotCode earshot_wall_echoes(EarshotQuerier* querier, EarshotVector listener, float yaw_deg,
                                            EarshotWallEchoes* echoes, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(echoes, "echoes");
    const EarshotQuerier& ready = synced_with_world(querier);
    const EchoWalls walls = find_echo_walls(*ready.query.bake().geometry, point_of(listener, "listener"),
                                            require_in_range(yaw_deg, -1e6F, 1e6F, "yaw_deg"));
    *echoes = wall_echoes_of(echo_taps_for(ready.moment.design->echoes(), walls));
  });
}

}  // extern "C"

}  // namespace earshot::c_api
