#include "audio/sounds/reverb_loading.h"

#include "audio/reverb/bank_making.h"
#include "core/audition/render_data_maker.h"

namespace earshot {

std::shared_ptr<ReverbBank> load_reverb_bank(const ReverbRouting& routing, Layout layout, Warnings& warnings) {
  return make_reverb_bank(routing, layout, calibrate_recordings(routing, warnings));
}

}  // namespace earshot
