#include "core/runtime/format/tile_codec.h"

#include <rapidcheck/gtest.h>

#include <random>

#include "core/base/hash.h"
#include "core/runtime/format/residual_tables.h"
#include "core/signal/noise.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

using Planes = std::vector<SampleLayout::Plane>;

FieldValues any_values(Noise& noise) {
  const auto reach = static_cast<Reach>(noise.between(0, 4));
  FieldValues values(reach, {{BakedField::initial, noise.between(-100, 27)},
                             {BakedField::reflected, noise.between(-100, 27)},
                             {BakedField::early_decay, noise.between(0.05F, 20)},
                             {BakedField::late_decay, noise.between(0.05F, 20)},
                             {BakedField::delay, noise.between(0, 1.5F)},
                             {BakedField::predelay, noise.between(0.005F, 0.2F)},
                             {BakedField::low_band, noise.between(-30, 30)},
                             {BakedField::high_band, noise.between(-30, 30)}});
  values.direction = glm::normalize(Vec3{noise.white(), noise.white(), noise.white()});
  return values;
}

/// Returns a random tile. The seed also sets how much the samples vary, from a constant tile to pure noise.
FieldTile any_tile(uint32_t seed) {
  Noise noise(seed);
  const float roughness = std::pow(noise.between(0, 1.1F), 4.0F);
  FieldValues values = any_values(noise);
  const auto next_sample = [&] {
    if (noise.chance(roughness)) values = any_values(noise);
    values.numbers[BakedField::initial] += roughness * noise.white();
    return FieldSample::quantize(values);
  };
  FieldTile tile{};
  std::ranges::generate(tile.samples, next_sample);
  for (uint16_t place = 1; place < 4096; place += 2) {
    if (noise.chance(0.05F)) tile.half_steps.push_back({place, next_sample()});
  }
  return tile;
}

FieldTile round_trip(const FieldTile& tile, const SampleLayout& layout) {
  FieldTile decoded{};
  decode_tile(encode_tile(tile, layout), layout, decoded);
  return decoded;
}

/// Returns the largest change of a code beyond the one step that has_slack() allows. A changed reach counts as 255.
int worst_excess(const FieldTile& before, const FieldTile& after) {
  int worst = 0;
  FieldTile::half_step_shape.for_each([&](Int3 point) {
    const FieldSample& sample = before.sample_at(point);
    if (sample.reach != after.sample_at(point).reach) worst = 255;
    for (const BakedFieldInfo& info : baked_fields) {
      for (size_t component = 0; component < info.code_count(); ++component) {
        const int change = sample.code(info.field, component) - after.sample_at(point).code(info.field, component);
        worst = std::max(worst, std::abs(change) - static_cast<int>(has_slack(sample, info)));
      }
    }
  });
  return worst;
}

RC_GTEST_PROP(TileCodec, ASampleIsQuantizedWithinItsStatedError, (uint32_t seed)) {
  using enum BakedField;
  Noise noise(seed);
  for (int trial = 0; trial < 50; ++trial) {
    FieldValues values = any_values(noise);
    values.reach = Reach::hidden;
    const FieldSample sample = FieldSample::quantize(values);
    RC_ASSERT(std::abs(sample.value(initial) - values.numbers[initial]) <= 0.501F);
    RC_ASSERT(std::abs(sample.value(high_band) - values.numbers[high_band]) <= 0.751F);
    RC_ASSERT(std::abs(sample.value(late_decay) / values.numbers[late_decay] - 1) <= 0.0254F);
    RC_ASSERT(std::abs(sample.value(predelay) / values.numbers[predelay] - 1) <= 0.106F);
    RC_ASSERT(std::abs(sample.detour_s() - values.numbers[delay]) <= 0.00051F + 0.016F * values.numbers[delay]);
    RC_ASSERT(degrees_between(sample.unit_direction(), values.direction) <= 6);
  }
}

RC_GTEST_PROP(TileCodec, ATileSurvivesPackingButForOneStepWhereItIsFaint, (uint32_t seed)) {
  const FieldTile tile = any_tile(seed);
  RC_ASSERT(worst_excess(tile, round_trip(tile, *SampleLayout::current())) == 0);
}

RC_GTEST_PROP(TileCodec, PlanesMayComeInAnyOrderAndAmongUnknownOnes, (uint32_t seed)) {
  Planes planes = SampleLayout::current()->planes();
  planes.resize(*rc::gen::inRange(planes.size(), SampleLayout::max_planes + 1), {"from a later version"});
  std::ranges::shuffle(planes, std::mt19937(seed));
  const FieldTile tile = any_tile(seed);
  RC_ASSERT(worst_excess(tile, round_trip(tile, SampleLayout(planes))) == 0);
}

TEST(TileCodec, AFieldThatAProbeLacksHasItsDefaultValue) {
  Planes planes = SampleLayout::current()->planes();
  std::erase_if(planes, [](const SampleLayout::Plane& plane) { return plane.field == "predelay"; });
  FieldTile tile{};
  tile.samples.fill(FieldSample::quantize(
      FieldValues(Reach::in_sight, {{BakedField::reflected, -12}, {BakedField::predelay, 0.15F}})));
  const FieldSample read = round_trip(tile, SampleLayout(planes)).samples[100];
  EXPECT_EQ(read.value(BakedField::reflected), -12);
  EXPECT_NEAR(read.value(BakedField::predelay), 0.03, 0.003);
}

TEST(TileCodec, ALayoutWithMorePlanesThanTheCodecHasIsRefused) {
  EXPECT_THROW(SampleLayout{Planes(SampleLayout::max_planes + 1)}, std::length_error);
  const std::string stored(1, SampleLayout::max_planes + 1);
  ByteReader reader(stored, "rooms.bake");
  EXPECT_THAT(refusal_of([&] { SampleLayout::read(reader); }), HasSubstr("too many fields"));
}

TEST(TileCodec, ResidualsOfAKnownDistributionCostLittleMoreThanTheirEntropy) {
  // A half-step sample is predicted by the one before it, so its residual is the step between them.
  const SampleLayout layout(Planes{{"initial", 0, SampleLayout::Presence::audible, 100}});
  const auto bytes_for = [&](float chance) {
    Noise noise(1);
    FieldTile tile{};
    FieldSample sample = FieldSample::quantize(FieldValues(Reach::in_sight, {{BakedField::reflected, 0}}));
    for (uint16_t place = 0; place < 4000; ++place) {
      if (noise.chance(chance)) sample.codes[code_places.first[BakedField::initial]] += noise.chance(0.5F) ? 1 : -1;
      tile.half_steps.push_back({place, sample});
    }
    return static_cast<float>(encode_tile(tile, layout).size());
  };
  for (const float chance : {0.03F, 0.1F, 0.3F}) {
    const float entropy_bytes = -4000 / 8.0F * (chance * std::log2(chance / 2) + (1 - chance) * std::log2(1 - chance));
    EXPECT_NEAR((bytes_for(chance) - bytes_for(0)) / entropy_bytes, 1, 0.25) << chance;
  }
}

TEST(TileCodec, TheTablesOnWhichStoredBakesDependNeverChange) {
  EXPECT_EQ(hash_bytes(bytes_of(ResidualTables::all().steps)), 0xB78289BE0CBACC47U);
}

RC_GTEST_PROP(TileCodec, AnyBytesDecodeToATileOfBoundedSize, (const std::string& bytes)) {
  FieldTile tile{};
  for (const TileCoding coding : {TileCoding::range, TileCoding::tables}) {
    decode_tile(bytes, SampleLayout(SampleLayout::current()->planes(), coding), tile);
    RC_ASSERT(tile.half_steps.size() <= FieldTile::half_step_shape.count());
  }
}

}  // namespace
}  // namespace earshot
