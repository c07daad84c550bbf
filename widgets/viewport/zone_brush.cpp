#include "widgets/viewport/zone_brush.h"

#include "core/project/edits/soundscape_edits.h"
#include "widgets/scene/picking.h"

namespace earshot {
namespace {

template <typename Object>
class ZoneBrush final : public Drag {
 public:
  ZoneBrush(Session& session, std::vector<Object> SoundscapeData::*list, Object fresh, bool erases)
      : session_(session), list_(list), object_(std::move(fresh)), erases_(erases) {
    const Selection& selection = session.document.selection();
    if (const Object* selected =
            selection.empty() ? nullptr : find_object(session.document.shown().soundscape.*list, selection.front().id))
      object_ = *selected;
    session.document.begin_gesture(erases ? "Erase from zone" : "Paint zone");
  }

  void move(Vec2 pixel, Qt::KeyboardModifiers /*modifiers*/) override {
    const std::optional<Hit> hit = surface_at(session_, pixel);
    if (!hit || hit->normal.y < 0.7F || (erases_ && object_.id.empty())) return;
    if (object_.id.empty()) object_.zone.center = round_to(hit->position, 100);
    const PaintedZone before = object_.zone;
    paint_zone(object_.zone, hit->position, erases_);
    if (object_.zone == before && !object_.id.empty()) return;
    session_.document.update_gesture([&](Project& project) {
      std::vector<Object>& objects = project.soundscape.*list_;
      if (Object* stored = find_object(objects, object_.id)) {
        *stored = object_;
      } else if (object_.id.empty()) {
        add_to_soundscape(project, object_);
        object_ = objects.back();
      } else {
        objects.push_back(object_);
      }
    });
    session_.document.select({{object_.id}});
  }
  void finish() override { session_.document.end_gesture(); }
  void cancel() override { session_.document.cancel_gesture(); }

 private:
  Session& session_;
  std::vector<Object> SoundscapeData::*list_;
  Object object_;
  bool erases_;
};

}  // namespace

std::unique_ptr<Drag> zone_brush(Session& session, Vec2 start, Qt::KeyboardModifiers modifiers) {
  const bool erases = modifiers.testFlag(Qt::ControlModifier);
  std::unique_ptr<Drag> brush;
  if (session.view.options().tool == Tool::paint_crowd) {
    brush = std::make_unique<ZoneBrush<Crowd>>(session, &SoundscapeData::crowds, Crowd{"crowd"}, erases);
  } else {
    brush = std::make_unique<ZoneBrush<Scatter>>(session, &SoundscapeData::scatters, Scatter{"scatter"}, erases);
  }
  brush->move(start, modifiers);
  return brush;
}

}  // namespace earshot
