#include <rapidcheck/gtest.h>
#include "core/project/edits/volume_edits.h"
#include "core/runtime/design/design.h"
#include "core/signal/noise.h"
#include "tests/support/allocations.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"

namespace earshot {
namespace {

constexpr Answer in_a_hall{
    Status::ok, {.initial_db = -10, .reflected_db = -30, .early_decay_s = 1, .late_decay_s = 2}, 1};
constexpr Vec3 far_away{50, 0, 0};
constexpr size_t physical_category = 1;

Mix mix_in(const std::vector<Volume>& volumes, Vec3 listener = Vec3(0), Vec3 source = far_away) {
  return Design({.volumes = volumes}).mix(in_a_hall, {source, listener, physical_category});
}

TEST(Volume, EachShapeIsWholeInsideAndFadesOutside) {
  const Volume box{.center = {10, 0, 0}, .size = {8, 2, 2}, .rotation_deg = {0, 90, 0}, .fade_m = 2};
  EXPECT_EQ(box.weight_at({10, 0, 3.9F}), 1);
  EXPECT_NEAR(box.weight_at({12, 0, 0}), 0.5, 1e-5);
  EXPECT_NEAR(box.weight_at({11.6F, 1.8F, 0}), 0.5, 1e-5);
  EXPECT_EQ(box.weight_at({13.1F, 0, 0}), 0);
  EXPECT_NEAR((Volume{.shape = VolumeShape::sphere, .radius_m = 4.75F}.weight_at({3, 4, 0})), 0.75, 1e-5);
  const Volume ell{
      .shape = VolumeShape::polygon, .size = {1, 4, 1}, .outline = {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}}};
  EXPECT_EQ(ell.weight_at({1, 1.9F, 5}), 1);
  EXPECT_EQ(ell.weight_at({1, 2.5F, 5}), 0.5);
  EXPECT_EQ(ell.weight_at({2.25F, 0, 5}), 0.75);
  EXPECT_EQ(ell.weight_at({4, 0, 4}), 0);
}

TEST(Volume, ItAppliesToWhoeverItNames) {
  for (const auto& [who, expected] : {std::pair(AppliesTo::listener, "yny"),
                                      {AppliesTo::source, "nyy"},
                                      {AppliesTo::either, "yyy"},
                                      {AppliesTo::both, "nny"}}) {
    std::string applied;
    for (const auto& [listener, source] : {std::pair(Vec3(0), far_away), {far_away, Vec3(0)}, {Vec3(0), Vec3(0)}}) {
      applied += mix_in({{.applies_to = who, .wet_db = 3}}, listener, source).wet_db == -27 ? 'y' : 'n';
    }
    EXPECT_EQ(applied, expected);
  }
}

TEST(Volume, EachEffectDoesWhatItSays) {
  const Mix mix = mix_in({{.decay_scale = 2, .wet_db = 3, .dry_db = -1, .outdoorness = 0.5F, .reverb_set = "caves"}});
  EXPECT_EQ(std::tie(mix.decay_s, mix.early_decay_s, mix.wet_db, mix.dry_db, mix.outdoorness),
            std::tuple(4, 2, -27, -11, 0.5F));
  EXPECT_THAT(mix.set_shares, testing::ElementsAre(0, 1, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(mix_in({{.decay_s = 5}}, {1, 0, 0}).decay_s, 3.5F);
  EXPECT_NEAR(mix_in({{.occlusion_db = 6}}).dry_db, -16, 1e-4);
  EXPECT_NEAR(mix_in({{.occlusion_db = -200}}).dry_db, 10 * std::log10(0.1 / 0.101), 1e-3);
}

TEST(Volume, TheHigherPriorityTakesOverOnlyWhatItSets) {
  const Volume low{.size = Vec3(9), .decay_scale = 2, .wet_db = 4};
  const Volume high{.priority = 1, .wet_db = -4};
  EXPECT_EQ(mix_in({high, low}).wet_db, -34);
  EXPECT_EQ(mix_in({high, low}).decay_s, 4);
  EXPECT_EQ(mix_in({high, low}, {1, 0, 0}).wet_db, -30);
  EXPECT_EQ(mix_in({low, {.wet_db = 1}}).wet_db, -29);
}

TEST(Volume, ItCanBeForSomeCategoriesAndTheirChildren) {
  const Design design({.categories = {{"guns", {}}, {"pistols", {"guns"}}, {"speech", {}}},
                       .volumes = {{.categories = {"guns"}, .wet_db = 3}}});
  const auto wet_db = [&](const char* name) {
    return design.mix(in_a_hall, {.category = design.find_category(name).value_or(99)}).wet_db;
  };
  EXPECT_EQ(wet_db("pistols"), -27);
  EXPECT_EQ(wet_db("speech"), -30);
}

TEST(Volume, ItFadesWithItsState) {
  const Design design(
      {.states = {{"fight", {2}}},
       .volumes = {{.state = "fight", .while_off = true, .decay_scale = 3}, {.state = "fight", .dry_db = 4}}});
  StateFade fight{.is_on = true};
  for (const auto& [decay_s, dry_db] : {std::pair(6, -10), {5, -9}, {4, -8}, {3, -7}, {2, -6}, {2, -6}}) {
    const Mix mix = design.mix(in_a_hall, {.category = physical_category}, std::array{fight.level});
    EXPECT_EQ(mix.decay_s, decay_s);
    EXPECT_EQ(mix.dry_db, dry_db);
    fight.advance(0.5F, 2);
  }
}

TEST(Volume, AHandleMovesOneSideAndLeavesTheOther) {
  Volume box{.size = {4, 2, 6}, .rotation_deg = {0, 30, 0}};
  const std::vector<Vec3> before = handles_of(box);
  const Vec3 pulled = 2.0F * before[first_side_handle];
  move_handle(box, first_side_handle, pulled);
  EXPECT_LT(glm::distance(handles_of(box)[first_side_handle], pulled), 0.02);
  EXPECT_GT(box.weight_at(-before[first_side_handle]), 0.98);
  EXPECT_LT(box.weight_at(-1.1F * before[first_side_handle]), 0.9);
}

int pick(Noise& noise, size_t count) {
  return static_cast<int>(noise.between(0, static_cast<float>(count) - 0.001F));
}

Vec3 any_point(Noise& noise, float reach_m) {
  return Vec3{noise.white(), noise.white(), noise.white()} * reach_m;
}

/// Returns a random curve. An extreme curve uses the full range that a file may hold. Other curves have no steps, and
/// their slopes are gentle enough for the continuity test to resolve.
Curve any_curve(Noise& noise, bool is_extreme) {
  Curve curve{static_cast<CurveInput>(pick(noise, 7)), static_cast<CurveOutput>(pick(noise, 12))};
  const Span across = axis_of(curve.input).usual;
  const Span up = is_extreme ? axis_of(curve.output).allowed : axis_of(curve.output).usual;
  float x = across.low;
  for (int count = pick(noise, 6); count >= 0; --count) {
    const auto shape = static_cast<SegmentShape>(pick(noise, 4));
    curve.points.push_back(
        {x, noise.between(up.low, up.high), is_extreme || shape != SegmentShape::step ? shape : SegmentShape::smooth});
    x = std::nextafter(x + (is_extreme ? std::pow(10.0F, noise.between(-30, 5))
                                       : noise.between(0.1F, 0.4F) * (across.high - across.low)),
                       infinity);
  }
  return curve;
}

Volume any_volume(Noise& noise, bool is_extreme) {
  Volume volume{.shape = static_cast<VolumeShape>(pick(noise, 3)),
                .center = any_point(noise, 5),
                .size = any_point(noise, 4) + 4.01F,
                .radius_m = noise.between(0.01F, 5),
                .rotation_deg = any_point(noise, 180),
                .fade_m = is_extreme && noise.chance(0.5F) ? 0 : noise.between(0.5F, 3),
                .priority = static_cast<float>(pick(noise, 3)),
                .applies_to = static_cast<AppliesTo>(pick(noise, 4)),
                .reverb_set = std::string(pick(noise, 12), 'a')};
  for (int corner = pick(noise, 5) + 3; corner > 0; --corner) {
    volume.outline.emplace_back(glm::round(any_point(noise, 4)));
  }
  for (const VolumeEffect& effect : volume_effects) {
    if (noise.chance(0.5F)) {
      volume.*effect.value = noise.between(effect.lowest, effect.highest) / (is_extreme ? 1.0F : 25.0F);
    }
  }
  return volume;
}

Design any_design(Noise& noise, bool is_extreme) {
  DesignData data;
  for (int count = 0; count < 12; ++count) {
    data.categories["default"].curves.push_back(any_curve(noise, is_extreme));
    data.volumes.push_back(any_volume(noise, is_extreme));
  }
  for (const Setting setting : setting_names.all()) {
    data.categories["default"].settings[setting] =
        noise.chance(0.2F) ? 0 : noise.between(2, 20) / 20 * info_of(setting).allowed.high;
  }
  return Design(data);
}

/// Returns the mix's values as an array. Cutoffs are in kilohertz, so that all values have a similar magnitude.
std::array<float, 14> numbers_in(const Mix& mix) {
  return {mix.dry_db,
          mix.wet_db,
          mix.decay_s,
          mix.early_decay_s,
          mix.predelay_s,
          mix.lowpass_hz / 1000,
          mix.wet_lowpass_hz / 1000,
          mix.highpass_hz / 1000,
          mix.outdoorness,
          mix.spread,
          mix.focus,
          mix.pitch_semitones,
          mix.echo_db,
          mix.set_shares[0]};
}

RC_GTEST_PROP(Curve, NoSegmentOvershoots, (uint32_t seed)) {
  Noise noise(seed);
  const Curve curve = any_curve(noise, seed % 2 == 0);
  for (size_t next = 1; next < curve.points.size(); ++next) {
    const auto [low, high] = std::minmax(curve.points[next - 1].y, curve.points[next].y);
    for (int trial = 0; trial < 50; ++trial) {
      const float y = curve.at(std::lerp(curve.points[next - 1].x, curve.points[next].x, noise.between(0, 1)));
      RC_ASSERT(y == std::clamp(y, low, high));
    }
  }
}

RC_GTEST_PROP(Design, AnyDesignGivesFiniteValuesWithoutAllocating, (uint32_t seed)) {
  Noise noise(seed);
  const Design design = any_design(noise, true);
  for (int trial = 0; trial < 50; ++trial) {
    const auto level_db = [&] { return std::max(noise.between(-150, 30), silence_db); };
    const Answer answer{static_cast<Status>(pick(noise, 5)),
                        {level_db(), level_db(), noise.between(0, 20), noise.between(0, 20), noise.between(0, 3)},
                        trial == 0 ? 0 : std::pow(10.0F, noise.between(-5, 5))};
    const Emission emission{any_point(noise, 6), any_point(noise, 6), 0, noise.between(-200, 60)};
    Mix mix;
    RC_ASSERT(allocations_during([&design, &answer, &emission, &mix] { mix = design.mix(answer, emission); }) == 0U);
    for (const float number : numbers_in(mix)) RC_ASSERT(std::isfinite(number));
    RC_ASSERT(std::abs(std::accumulate(mix.set_shares.begin(), mix.set_shares.end(), -1.0)) < 1e-4);
  }
}

RC_GTEST_PROP(Design, WithoutStepsAnyDesignIsContinuous, (uint32_t seed)) {
  Noise noise(seed);
  const Design design = any_design(noise, false);
  const Vec3 from = any_point(noise, 9);
  const Vec3 to = any_point(noise, 9);
  const auto at = [&](float along) {
    const Answer answer{Status::ok,
                        {6 - 60 * along, -5 - 50 * along, 1 + along, 4 * along, 0.01F + 0.1F * along, {}, along},
                        1 + 20 * along};
    return numbers_in(design.mix(answer, {glm::mix(to, -from, along), glm::mix(from, to, along)}));
  };
  // Bisect an interval repeatedly, keeping the half that changes more. The change across the interval shrinks to zero
  // on a continuous slope, but remains at a discontinuity.
  for (int trial = 0; trial < 140; ++trial) {
    const int number = trial % 14;
    Span span{noise.between(0, 0.9F), 0};
    span.high = span.low + 0.1F;
    for (int halving = 0; halving < 18; ++halving) {
      const float middle = (span.low + span.high) / 2;
      const float value = at(middle)[number];
      (std::abs(at(span.low)[number] - value) > std::abs(at(span.high)[number] - value) ? span.high : span.low) =
          middle;
    }
    RC_ASSERT(std::abs(at(span.high)[number] - at(span.low)[number]) < 0.01F);
  }
}

}  // namespace
}  // namespace earshot
