#include "widgets/viewport/drags.h"

#include <fmt/format.h>

#include "widgets/scene/picking.h"

namespace earshot {
namespace {

/// Returns whether a drag snaps. Holding Ctrl inverts the snapping option.
bool snaps(const Session& session, Qt::KeyboardModifiers modifiers) {
  return session.view.options().snapping != modifiers.testFlag(Qt::ControlModifier);
}

class TransformDrag final : public Drag {
 public:
  TransformDrag(Session& session, const Gizmo& gizmo, Handle handle, Vec2 start)
      : session_(session), gizmo_(gizmo), handle_(handle), start_(start), pixel_(start) {
    session.document.begin_gesture(std::array{"Move", "Rotate", "Scale"}.at(static_cast<size_t>(gizmo.mode)));
  }

  void move(Vec2 pixel, Qt::KeyboardModifiers modifiers) override {
    pixel_ = pixel;
    transform_ = gizmo_.drag(handle_, start_, pixel, snaps(session_, modifiers)).value_or(transform_);
    Document& document = session_.document;
    document.update_gesture([&](Project& project) { transform_selection(project, document.selection(), transform_); });
  }

  void finish() override { session_.document.end_gesture(); }
  void cancel() override { session_.document.cancel_gesture(); }

  void draw(Overlay& overlay) const override {
    Gizmo{gizmo_.mode, gizmo_.center + transform_.offset, session_.view.camera()}.draw(handle_, overlay);
    const float factor = transform_.scale[handle_ == Handle::all ? 0 : static_cast<int>(handle_)];
    const std::array amounts{fmt::format("{:.2f} m", glm::length(transform_.offset)),
                             fmt::format("{:.1f}°", transform_.yaw_deg), fmt::format("× {:.2f}", factor)};
    overlay.labels.push_back({pixel_ + Vec2(10, 40), amounts.at(static_cast<size_t>(gizmo_.mode))});
  }

 private:
  Session& session_;
  Gizmo gizmo_;
  Handle handle_;
  Vec2 start_;
  Vec2 pixel_;
  Transform transform_;
};

class SliceDrag final : public Drag {
 public:
  SliceDrag(Session& session, Vec3 handle, Vec2 start)
      : session_(session),
        gizmo_{GizmoMode::move, handle, session.view.camera()},
        start_(start),
        before_m_(session.heatmap.settings().position_m) {}

  void move(Vec2 pixel, Qt::KeyboardModifiers modifiers) override {
    const int axis = axis_of(session_.heatmap.settings().slice);
    if (const auto moved = gizmo_.drag(static_cast<Handle>(axis), start_, pixel, snaps(session_, modifiers))) {
      place_slice(round_to(moved->apply(gizmo_.center), 100)[axis]);
    }
  }

  void cancel() override { place_slice(before_m_); }

 private:
  void place_slice(std::optional<float> position_m) {
    session_.heatmap.change([&](HeatmapSettings& settings) { settings.position_m = position_m; });
  }

  Session& session_;
  Gizmo gizmo_;
  Vec2 start_;
  std::optional<float> before_m_;
};

class VisitDrag final : public Drag {
 public:
  VisitDrag(Session& session, const Visit& visit, bool moves_source, Vec2 start)
      : session_(session),
        before_(visit),
        moves_source_(moves_source),
        gizmo_{GizmoMode::move, moves_source ? visit.source : visit.listener.position, session.view.camera()},
        start_(start) {}

  void move(Vec2 pixel, Qt::KeyboardModifiers modifiers) override {
    const auto moved = gizmo_.drag(Handle::all, start_, pixel, snaps(session_, modifiers));
    if (!moved || !is_in_world(moved->apply(gizmo_.center))) return;
    Visit visit = before_;
    (moves_source_ ? visit.source : visit.listener.position) = moved->apply(gizmo_.center);
    session_.poses.set_visit(visit);
  }

  void cancel() override { session_.poses.set_visit(before_); }

 private:
  Session& session_;
  Visit before_;
  bool moves_source_;
  Gizmo gizmo_;
  Vec2 start_;
};

class BoxDrag final : public Drag {
 public:
  BoxDrag(Session& session, Vec2 start, Selection kept)
      : session_(session), start_(start), end_(start), kept_(std::move(kept)) {}

  void move(Vec2 pixel, Qt::KeyboardModifiers /*modifiers*/) override { end_ = pixel; }

  void finish() override {
    const SelectionIndex kept(kept_);
    for (const Marker& marker : pickable_markers(session_)) {
      const bool is_inside = glm::clamp(marker.pixel, glm::min(start_, end_), glm::max(start_, end_)) == marker.pixel;
      if (is_inside && !kept.has_whole(marker.what.id) && !kept.has(marker.what)) {
        kept_.push_back(marker.what);
      }
    }
    session_.document.select(kept_);
  }

  void draw(Overlay& overlay) const override {
    const std::vector<Vec2> corners{start_, {end_.x, start_.y}, end_, {start_.x, end_.y}, start_};
    overlay.strokes.push_back({corners, {120, 180, 255, 50}, 0});
    overlay.strokes.push_back({corners, {200, 224, 255, 255}, 1});
  }

 private:
  Session& session_;
  Vec2 start_;
  Vec2 end_;
  Selection kept_;
};

}  // namespace

std::unique_ptr<Drag> transform_drag(Session& session, const Gizmo& gizmo, Handle handle, Vec2 start) {
  return std::make_unique<TransformDrag>(session, gizmo, handle, start);
}

std::unique_ptr<Drag> slice_drag(Session& session, Vec3 handle, Vec2 start) {
  return std::make_unique<SliceDrag>(session, handle, start);
}

std::unique_ptr<Drag> box_drag(Session& session, Vec2 start, Selection kept) {
  return std::make_unique<BoxDrag>(session, start, std::move(kept));
}

std::unique_ptr<Drag> visit_drag(Session& session, const Visit& visit, bool moves_source, Vec2 start) {
  return std::make_unique<VisitDrag>(session, visit, moves_source, start);
}

}  // namespace earshot
