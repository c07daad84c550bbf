// Compresses a tile by predicting each code from its neighbours and entropy coding the differences.
#pragma once

#include <string>
#include <string_view>

#include "core/runtime/format/field_tile.h"
#include "core/runtime/format/sample_layout.h"

namespace earshot {

/// Stores the planes that `layout` names. Where has_slack() holds, a code may come back one step off.
std::string encode_tile(FieldTile tile, const SampleLayout& layout);

/// `layout` must be the one that the tile was encoded with. Any bytes decode to some tile, so verify them first.
void decode_tile(std::string_view bytes, const SampleLayout& layout, FieldTile& tile);

/// Decodes one tile in about ten parts, so that the work can be spread over frames.
class TileDecoder {
 public:
  TileDecoder() = default;
  TileDecoder(const TileDecoder&) = delete;
  TileDecoder& operator=(const TileDecoder&) = delete;
  virtual ~TileDecoder() = default;

  /// Returns whether more of the tile is left. Each call must be given the same tile.
  virtual bool decode_next_part(FieldTile& tile) = 0;
  void decode_rest(FieldTile& tile) {
    while (decode_next_part(tile)) {
    }
  }
};

/// The layout must outlive the decoder.
std::unique_ptr<TileDecoder> make_tile_decoder(std::string bytes, const SampleLayout& layout);

/// Returns whether the codec may store this field of the sample one step off.
bool has_slack(const FieldSample& sample, const BakedFieldInfo& field);

}  // namespace earshot
