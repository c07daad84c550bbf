#pragma once

#include "widgets/model/session.h"

namespace earshot {

/// Keeps a mesh of the solver's grid around the listener, while that view is switched on.
class GridView : public QObject {
  Q_OBJECT
 public:
  explicit GridView(Session& session);

  void add_to(SceneView& scene) const;

 Q_SIGNALS:
  void changed();

 private:
  struct Request {
    std::shared_ptr<const Level> level;
    Quality quality = Quality::draft;
    Vec3 center{0};

    bool operator==(const Request&) const = default;
  };
  void refresh();

  Session& session_;
  Request requested_;
  std::shared_ptr<const Mesh> mesh_;
  Box bounds_;
  Lattice corners_;
  Worker worker_;
};

}  // namespace earshot
