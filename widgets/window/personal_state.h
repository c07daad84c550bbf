// Per-user state, which is stored outside the project's file.
#pragma once

#include <QMainWindow>
#include <filesystem>
#include <vector>

#include "render/camera.h"
#include "widgets/model/view/view_model.h"

namespace earshot {

/// Returns the recently opened projects that still exist, newest first.
std::vector<std::filesystem::path> recent_projects();
void remember_project(const std::filesystem::path& file);

std::optional<Camera> remembered_camera(const std::filesystem::path& project_file);
void remember_camera(const std::filesystem::path& project_file, const Camera& camera);

void restore_hidden_and_locked(const std::filesystem::path& project_file, ViewOptions& view);
void remember_hidden_and_locked(const std::filesystem::path& project_file, const ViewOptions& view);

void restore_geometry(QWidget& window);
void remember_geometry(const QWidget& window);

/// Restores the panel layout. Returns false if none is stored.
bool restore_panels(QMainWindow& workspace);
void remember_panels(const QMainWindow& workspace);

}  // namespace earshot
