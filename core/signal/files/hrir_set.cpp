#include "core/signal/files/hrir_set.h"

#include "core/base/os/importer.h"

namespace earshot {

void HrirSet::write(ByteWriter& writer) const {
  writer.put(std::array{rate_hz, lowest_row, highest_row});
  for (size_t ear = 0; ear < 2; ++ear) {
    writer.put_list(responses[ear]);
    writer.put_list(delays_s[ear]);
  }
}

HrirSet import_hrir_set(const std::filesystem::path& file) {
  const std::string bytes = run_importer(ImportKind::hrirs, file);
  ByteReader reader(bytes, file);
  HrirSet set{reader.get<uint32_t>(), reader.get<uint32_t>(), reader.get<uint32_t>()};
  for (size_t ear = 0; ear < 2; ++ear) {
    set.responses[ear] = reader.get_list<float>();
    set.delays_s[ear] = reader.get_list<float>();
  }
  return set;
}

}  // namespace earshot
