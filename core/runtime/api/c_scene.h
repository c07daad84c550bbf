#pragma once

#include "core/runtime/api/c_api.h"
#include "core/runtime/api/game_space.h"
#include "core/runtime/scene/acoustic_scene.h"

struct EarshotScene {
  std::shared_ptr<earshot::AcousticScene> shared;
  earshot::c_api::GameSpace space;
};

namespace earshot::c_api {

inline void require_handle(bool is_found, std::string_view kind) {
  if (!is_found)
    throw CodedError(EARSHOT_BAD_HANDLE, fmt::format("the scene has no such {}; it may have been removed", kind));
}

template <typename Input>
Input& input_for(SlotList<Input>& list, SceneHandle handle, std::string_view kind) {
  Input* input = list.find(handle);
  require_handle(input != nullptr, kind);
  return *input;
}

}  // namespace earshot::c_api
