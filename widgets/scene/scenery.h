#pragma once

#include "widgets/model/session.h"

namespace earshot {

/// Describes the scene to render, according to the session's view options. It keeps the parts that are slow to find.
class Scenery {
 public:
  /// Also adds the colours that need explaining to the overlay's key.
  SceneView describe(Session& session, Overlay& overlay);

 private:
  void update_cut_lines(const std::shared_ptr<const Level>& level, const Cutaway& cutaway);
  void update_highlight(const std::shared_ptr<const Level>& level, const ViewOptions& view);

  std::pair<std::shared_ptr<const Level>, Cutaway> cut_for_;
  std::shared_ptr<const std::vector<Line>> cut_lines_;
  std::tuple<std::shared_ptr<const Level>, std::set<std::string>, std::set<std::string>> highlighted_for_;
  std::shared_ptr<const Mesh> highlighted_;
};

Color absorption_color(float absorption);

}  // namespace earshot
