// What each user keeps for themselves, outside the project's file.
#pragma once

#include <QMainWindow>
#include <filesystem>
#include <vector>

#include "render/camera.h"

namespace earshot {

/// Newest first, and only those that still exist.
std::vector<std::filesystem::path> recent_projects();
void remember_project(const std::filesystem::path& file);

std::optional<Camera> remembered_camera(const std::filesystem::path& project_file);
void remember_camera(const std::filesystem::path& project_file, const Camera& camera);

void restore_geometry(QWidget& window);
void remember_geometry(const QWidget& window);

/// False if none are remembered.
bool restore_panels(QMainWindow& workspace);
void remember_panels(const QMainWindow& workspace);

}  // namespace earshot
