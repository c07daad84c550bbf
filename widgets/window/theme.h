#pragma once

namespace earshot {

/// Call before making the QApplication.
void prepare_application();

/// Call after it: the dark look, the icon and numbers that do not depend on the user's locale.
void apply_theme();

}  // namespace earshot
