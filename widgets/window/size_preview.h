#pragma once

#include <QWidget>

#include <vector>

#include "core/base/space.h"

namespace earshot {

/// A level's outline from the side and from above, with a person to judge its size by.
class SizePreview : public QWidget {
 public:
  SizePreview() { setMinimumSize(600, 280); }

  /// In metres with Y up. A few thousand triangles are enough.
  void show_level(std::vector<Triangle> triangles, const Box& bounds);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::vector<Triangle> triangles_;
  Box bounds_;
};

}  // namespace earshot
