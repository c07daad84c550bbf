#include "core/runtime/format/bake_format.h"

#include "core/runtime/query/query.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

std::string bytes_of_bake(const Bake& bake) {
  std::string bytes;
  serialize_bake(bake, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

Bake half_done_bake() {
  Bake bake = bake_probes(two_rooms().scene(0.2F), {{-3, 1.6F, 0}, {3, 1.6F, 0}}, Quality::draft);
  bake.probes[1] = nullptr;
  return bake;
}

TEST(BakeFormat, AFileAloneGivesTheSameAnswersAndTheSameBytes) {
  const ScratchFolder folder;
  const Bake bake = half_done_bake();
  const Bake read = read_verified_bake(folder.write("rooms.bake", bytes_of_bake(bake)));
  EXPECT_TRUE(bytes_of_bake(read) == bytes_of_bake(bake));
  EXPECT_EQ(read.probes_done(), 1);
  EXPECT_FALSE(read.geometry->is_clear({-1, 1, 2}, {1, 1, 2}));
  const auto reflected_db = [](const Bake& from) {
    return Query(from).baked_answer({4, 1, 2}, {-3, 1, 1}).acoustics.reflected_db;
  };
  EXPECT_GT(reflected_db(read), -40);
  EXPECT_EQ(reflected_db(read), reflected_db(bake));
}

TEST(BakeFormat, AnyChangedByteAndAnyCutIsRefusedByName) {
  const std::string bytes = bytes_of_bake(half_done_bake());
  const auto refusal = [](const std::string& damaged) {
    const auto source = ByteSource::hold(damaged, "rooms.bake");
    const std::string whole = refusal_of([&] { verify_probes(read_bake(source)); });
    return whole == refusal_of([&] { verify_probes(read_bake(source, 0, GeometryReading::as_needed)); }) ? whole : "";
  };
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 0x10;
    ASSERT_THAT(refusal(changed), HasSubstr("rooms.bake: ")) << at;
    ASSERT_THAT(refusal(bytes.substr(0, at)), HasSubstr("rooms.bake: ")) << at;
  }
  EXPECT_THAT(refusal(std::string(bytes).replace(8, 1, 1, bake_format_version + 1)), HasSubstr("newer Earshot"));
}

TEST(BakeFormat, AnExitThatHasADecayButNoSoundIsRefused) {
  Bake bake = half_done_bake();
  ProbeSummary summary = bake.probes[0]->summary();
  FieldSample exit = FieldSample::quantize(FieldValues(Reach::in_sight));
  exit.reach = Reach::silent;
  summary.exits = {{summary.emitters.refined().origin, exit}};
  bake.probes[0] = std::make_shared<BakedProbe>(summary, std::vector<FieldSample>(summary.emitters.count()));
  EXPECT_THAT(refusal_of([&] { read_bake(ByteSource::hold(bytes_of_bake(bake), "rooms.bake")); }),
              HasSubstr("an exit is silent"));
}

TEST(BakeFormat, ProbesOfFormat1AndNewProbesShareAFileAndKeepTheirAnswers) {
  const Bake released = read_verified_bake(source_file("tests/fixtures/format-1/keep.bake"));
  Bake mixed = released;
  const ProbeSummary& first = released.probes.at(0)->summary();
  const std::vector samples(first.emitters.count(),
                            FieldSample::quantize(FieldValues(Reach::in_sight, {{BakedField::reflected, -41}})));
  mixed.probes[0] = std::make_shared<BakedProbe>(first, samples);
  ASSERT_NE(mixed.probes[0]->layout(), mixed.probes.back()->layout());

  const Bake read = read_bake(ByteSource::hold(bytes_of_bake(mixed), "mixed.bake"));
  const auto reflected_db = [](const Bake& bake, size_t probe) {
    const Vec3 listener = bake.layout->positions().at(probe);
    return Query(bake).baked_answer(listener + Vec3(0.5F, 0, 0), listener).acoustics.reflected_db;
  };
  EXPECT_NEAR(reflected_db(read, 0), -41, 0.01);
  EXPECT_EQ(reflected_db(read, read.probes.size() - 1), reflected_db(released, read.probes.size() - 1));
  EXPECT_EQ(read.probes.back()->summary().simulation, released.probes.back()->summary().simulation);
}

}  // namespace
}  // namespace earshot
