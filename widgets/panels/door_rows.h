#pragma once

#include "widgets/model/session.h"
#include "widgets/panels/property_form.h"

namespace earshot {

/// The Inspector's rows for doors.
void add_door_rows(PropertyForm& form, Session& session);

}  // namespace earshot
