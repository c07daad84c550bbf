#include "core/base/os/files.h"
#include "core/export/targets/engine_tables.h"

namespace earshot {

Export export_godot(const ExportJob& job) {
  Export made{{{"earshot_design.json", engine_json(job, engine_tables(job, 1))},
               {"earshot_design.gd", read_file(resource_file("export/earshot_design.gd"))}}};
  made.code_file = "earshot_design.gd";
  add_godot_rooms(job, made);
  leave_engine_extras_out(job, made);
  return made;
}

}  // namespace earshot
