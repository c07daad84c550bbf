#include <fmt/format.h>

#include "core/export/targets/engine_tables.h"

namespace earshot {
namespace {

std::string csharp_classes(const std::vector<EngineTable>& tables) {
  constexpr std::array<std::string_view, std::variant_size_v<EngineValue>> types{
      "string", "string", "string[]", "bool", "float", "float[]", "Vector3", "Vector3[]", "Quaternion"};
  std::string code =
      "// Written by Earshot's export, to read EarshotDesign.json.\nusing System;\nusing UnityEngine;\n\nnamespace "
      "Earshot\n{\n";
  std::string lists;
  for (const EngineTable& table : tables) {
    // The Unity package has an EarshotRoom of its own, which would be ambiguous in code that uses both namespaces.
    const std::string row_type = table.row_type == "Room" ? "RoomRow" : table.row_type;
    code += fmt::format("    [Serializable]\n    public class Earshot{}\n    {{\n", row_type);
    for (const EngineCell& cell : table.sample)
      code += fmt::format("        public {} {};\n", types.at(cell.value.index()), cell.column);
    code += "    }\n\n";
    lists += fmt::format("        public Earshot{}[] {};\n", row_type, table.name);
  }
  return code + R"(    [Serializable]
    public class EarshotDesign
    {
        public int format;
        public string bake_hash;
        public string axes;
)" + lists +
         R"(
        public static EarshotDesign FromJson(string json)
        {
            return JsonUtility.FromJson<EarshotDesign>(json);
        }
    }
}
)";
}

}  // namespace

Export export_unity(const ExportJob& job) {
  const std::vector<EngineTable> tables = engine_tables(job, 1);
  Export made{{{"EarshotDesign.json", engine_json(job, tables)}, {"EarshotDesign.cs", csharp_classes(tables)}}};
  made.code_file = "EarshotDesign.cs";
  leave_engine_extras_out(job, made);
  return made;
}

}  // namespace earshot
