#include <fmt/format.h>

#include "core/base/bytes.h"
#include "core/base/os/importer.h"
#include "tests/app/cli/cli_test.h"

namespace earshot {
namespace {

/// Each oversized input must be refused within 2 GB of memory and 20 s of processor time.
class SizeLimits : public Cli {
 protected:
  static std::string capped_refusal(Arguments arguments) {
#ifdef EARSHOT_SANITIZED
    // The sanitizers reserve terabytes of address space and run slowly, so only a longer time limit applies.
    constexpr const char* capped = R"(ulimit -t 300; exec "$@")";
#else
    constexpr const char* capped = R"(ulimit -t 20; ulimit -v 2000000; MALLOC_ARENA_MAX=1 exec "$@")";
#endif
    // Windows has no such shell, so there only the refusals are tested.
    if (is_windows) return cli_refusal(arguments);
    arguments.insert(arguments.begin(), {"-c", capped, "sh", program_folder() / "earshot-cli"});
    const ChildResult result = run_program("/bin/sh", arguments);
    EXPECT_EQ(result.exit_status, 2) << result.errors;
    return result.errors;
  }

  /// Joins `count` copies of `item`, a format string in which {0} is the copy's index.
  static std::string repeated(std::string_view item, size_t count, std::string_view between = ",") {
    std::string text;
    for (size_t number = 0; number < count; ++number) {
      if (number > 0) text += between;
      fmt::format_to(std::back_inserter(text), fmt::runtime(item), number);
    }
    return text;
  }

  [[nodiscard]] std::string refusal_with_keys(const std::string& keys) const {
    const std::string text = R"({"format": 1, "level": {"meshes": [{"path": "two rooms.obj"}]}, )" + keys + "}";
    std::string errors = capped_refusal({"info", folder.write("big.earshot", text)});
    EXPECT_THAT(errors, HasSubstr("big.earshot: "));
    return errors;
  }

  [[nodiscard]] std::filesystem::path sparse_file(std::string_view name, uint64_t size) const {
    std::filesystem::resize_file(folder.write(name, "{"), size);
    return folder / name;
  }

  [[nodiscard]] std::string mesh_refusal(const std::filesystem::path& mesh) const {
    return capped_refusal({"new", mesh, "-o", folder / "new.earshot"});
  }

  /// Writes a glTF file with the given nodes and one mesh of ten thousand triangles. Node 0 is the root.
  [[nodiscard]] std::filesystem::path gltf_with_nodes(std::string_view name, const std::string& nodes) const {
    std::vector<Triangle> triangles(10'000, {Vec3(0), Vec3(9, 0, 0), Vec3(0, 2, 9)});
    folder.write("points.bin", bytes_of(triangles));
    return folder.write(name, R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "buffers": [{"uri": "points.bin", "byteLength": 360000}], "bufferViews": [{"buffer": 0, "byteLength": 360000}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 30000, "type": "VEC3"}]})");
  }
};

TEST_F(SizeLimits, AFileThatIsTooLargeIsNotRead) {
  const std::string text = path_to_utf8(sparse_file("huge.csv", max_text_file_bytes + 1));
  for (const Arguments& command :
       std::vector<Arguments>{{"info", text}, {"query", project, "--pairs", text}, {"import", project, text}}) {
    EXPECT_THAT(capped_refusal(command), HasSubstr("huge.csv: is larger than the limit of 250 MB"));
  }
  if (!is_windows) {
    EXPECT_THAT(capped_refusal({"info", "/dev/zero"}), HasSubstr("zero: is larger than the limit"));
  }
  EXPECT_THAT(mesh_refusal(sparse_file("huge.obj", max_mesh_file_bytes + 1)),
              HasSubstr("huge.obj: is larger than the limit of 4000 MB"));
  EXPECT_THAT(capped_refusal({"info", project, "--bake", sparse_file("huge.bake", uint64_t{1} << 35)}),
              HasSubstr("huge.bake: is not an Earshot bake"));
}

TEST_F(SizeLimits, JsonThatIsTooDeepLongOrWideIsRefused) {
  EXPECT_THAT(refusal_with_keys("\"a\": " + repeated("[", 1'000'000, "")), HasSubstr("nested more than 64 deep"));
  EXPECT_THAT(refusal_with_keys("\"sources\": [" + repeated("{{}}", max_list_items + 1) + "]"),
              HasSubstr("a list of more than 1000000 items"));
  EXPECT_THAT(refusal_with_keys("\"a\": [" + repeated("[" + repeated("0", 1000) + "]", 10'001) + "]"),
              HasSubstr("more than 10000000 values"));
  EXPECT_THAT(refusal_with_keys("\"materials\": {" + repeated(R"("{}": 0.1)", 500'000) + "}"),
              HasSubstr("more than 30000 named entries"));
  EXPECT_THAT(refusal_with_keys(R"("sources": [], "sources": [])"), HasSubstr("\"sources\" appears twice"));
}

TEST_F(SizeLimits, TooManyObjectsAreRefused) {
  EXPECT_THAT(refusal_with_keys("\"volumes\": [" + repeated("{{}}", max_volumes + 1) + "]"),
              HasSubstr("volumes: there may be at most 32768"));
  EXPECT_THAT(refusal_with_keys("\"doors\": [" + repeated("{{}}", max_doors + 1) + "]"),
              HasSubstr("doors: there may be at most 2048"));
  EXPECT_THAT(refusal_with_keys("\"categories\": {" + repeated(R"("c{}": {{}})", max_categories + 1) + "}"),
              HasSubstr("categories: there may be at most 1000"));
  // An error that follows many identical objects must be found in linear time.
  EXPECT_THAT(refusal_with_keys(R"("sources": [)" + repeated(R"({{"position": [0, 0, 0]}})", 200'000) + ", {}]"),
              HasSubstr("sources[200000]: the key \"position\" is missing"));
}

TEST_F(SizeLimits, TablesThatAreTooLongOrWideAreRefusedAndChangeNothing) {
  const std::string before = read_file(project);
  const auto refusal = [&](const std::string& table) {
    return capped_refusal({"import", project, folder.write("big.csv", table)});
  };
  EXPECT_THAT(refusal("x,y,z\n" + repeated("0,0,0", max_list_items + 1, "\n")),
              HasSubstr("big.csv: has more than 1000000 rows"));
  EXPECT_THAT(refusal("x,y,z\n" + repeated("0", 10'000'000)), HasSubstr("big.csv: line 2 has"));
  EXPECT_THAT(refusal("x,y,z," + repeated("c{}", 1000)), HasSubstr("big.csv: has more than 1000 columns"));
  EXPECT_THAT(refusal("category,input,output,x,y\n" + repeated("c{},distance,gain_db,0,0", max_categories + 1, "\n")),
              AllOf(HasSubstr("big.csv: "), HasSubstr("there may be at most 1000")));
  EXPECT_EQ(read_file(project), before);
}

TEST_F(SizeLimits, TooManyTrianglesAreRefusedBeforeTheyArePlaced) {
  std::vector<int> children(5001);
  std::iota(children.begin(), children.end(), 1);
  const std::string nodes = fmt::format(R"({{"children": [{}]}}, {})", fmt::join(children, ","),
                                        repeated(R"({{"mesh": 0}})", children.size()));
  EXPECT_THAT(mesh_refusal(gltf_with_nodes("forest.gltf", nodes)),
              HasSubstr("forest.gltf: has more than 50000000 triangles"));

  const std::filesystem::path tree = gltf_with_nodes("tree.gltf", R"({"mesh": 0})");
  edit([&](Project& edited) { edited.meshes.assign(children.size(), {tree}); });
  EXPECT_THAT(capped_refusal({"info", project}), HasSubstr("tree.gltf: brings the level to more than 50000000"));
}

TEST_F(SizeLimits, ALevelThatIsTooWideOrNeedsTooManyProbesIsRefused) {
  EXPECT_THAT(mesh_refusal(folder.write("wide.obj", TestMesh().ground(100'001).to_obj())),
              HasSubstr("wide.obj: reaches more than 100 km"));
  edit([&](Project& edited) { edited.meshes = {{folder.write("plain.obj", TestMesh().ground(99'000).to_obj())}}; });
  EXPECT_THAT(capped_refusal({"bake", project}), HasSubstr("needs more than 100000 probes"));
  add_keys(R"({"bake": {"pinned_probes": [)" + repeated("[{}e-3, 1, 0]", max_probes + 1) + "]}}");
  EXPECT_THAT(capped_refusal({"bake", project}), HasSubstr("more than 100000 probes"));
}

TEST_F(SizeLimits, AMeshThatCrashesTheImporterIsNamed) {
  SKIP_ON_WINDOWS(needs_stack_overflow);
  EXPECT_THAT(mesh_refusal(folder.write("endless.dae", endless_collada)),
              HasSubstr("endless.dae: the importer crashed"));
}

TEST_F(SizeLimits, AMeshThatHoldsUpTheImporterIsRefused) {
  const ChildResult slow = run_program(program_folder() / "earshot-import",
                                       {folder.write("slow.obj", repeated("v {} 0 0", 1'000'000, "\n")), "0"});
  EXPECT_EQ(slow.exit_status, importer_refusal_status);
  EXPECT_THAT(slow.errors, HasSubstr("reading it takes more than"));
}

}  // namespace
}  // namespace earshot
