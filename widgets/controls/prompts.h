// Modal dialogs that ask the user for files, names and decisions.
#pragma once

#include <QMimeData>
#include <QWidget>
#include <filesystem>
#include <optional>
#include <vector>
#include "core/project/file/output_guard.h"

namespace earshot {

enum class FileKind : uint8_t { project, bake, mesh, sound, library, hrtf, table, capture };

/// Classifies a file by its extension. An unknown extension counts as a mesh, so that the mesh importer reports what is
/// wrong with the file.
FileKind kind_of(const std::filesystem::path& file);

/// Returns the local files in drag-and-drop data.
std::vector<std::filesystem::path> local_files_in(const QMimeData& data);
std::vector<std::filesystem::path> sounds_in(const QMimeData& data);

std::vector<std::filesystem::path> ask_for_files(QWidget* parent, const QString& title,
                                                 const std::vector<FileKind>& kinds, bool several);
std::vector<std::filesystem::path> ask_for_sounds(QWidget* parent, bool several);

/// Asks for a file to save to. A name with no extension is given the extension of `suggestion`. If `guard` refuses
/// the file, the user is told why and asked again.
std::optional<std::filesystem::path> ask_where_to_save(QWidget* parent, const QString& title,
                                                       const std::filesystem::path& suggestion,
                                                       const OutputGuard& guard, OutputKind kind = OutputKind::other);

/// Returns nullopt if the user cancels, or leaves the name empty or unchanged.
std::optional<std::string> ask_for_name(QWidget* parent, const QString& title, const std::string& current = {});

/// Returns nullopt if the user cancels.
std::optional<std::string> ask_for_text(QWidget* parent, const QString& title, const QString& question,
                                        const std::string& current);

/// Shows a message box, and returns the index of the chosen answer. Esc chooses the last answer. Enter chooses the
/// first answer, or the last if `is_risky` is set.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers,
        bool is_risky = false);

}  // namespace earshot
