// What the left button can do between press and release.
#pragma once

#include "widgets/model/session.h"

namespace earshot {

class Drag {
 public:
  Drag() = default;
  Drag(const Drag&) = delete;
  Drag& operator=(const Drag&) = delete;
  virtual ~Drag() = default;

  virtual void move(Vec2 pixel, Qt::KeyboardModifiers modifiers) = 0;
  virtual void finish() {}
  virtual void cancel() {}
  virtual void draw(Overlay& /*overlay*/) const {}
};

std::unique_ptr<Drag> transform_drag(Session& session, const Gizmo& gizmo, Handle handle, Vec2 start);
std::unique_ptr<Drag> slice_drag(Session& session, Vec3 handle, Vec2 start);

/// Selects what is in the box, together with `kept`.
std::unique_ptr<Drag> box_drag(Session& session, Vec2 start, Selection kept);

/// Moves the listener or the source of a visit, and not the project's.
std::unique_ptr<Drag> visit_drag(Session& session, const Visit& visit, bool moves_source, Vec2 start);

}  // namespace earshot
