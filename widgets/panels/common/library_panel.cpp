#include "widgets/panels/common/library_panel.h"
#include "core/workflow/new_project.h"

#include <fmt/format.h>

#include "core/project/file/library_file.h"
#include "core/project/file/project_file.h"
#include "widgets/controls/entry_form.h"
#include "widgets/controls/name_choice.h"
#include "widgets/controls/prompts.h"

namespace earshot {

void show_ownership(QTreeWidgetItem& item, int column, Ownership ownership) {
  item.setText(column, std::array{"this project", "library", "overridden"}.at(static_cast<size_t>(ownership)));
  item.setData(column, Qt::ForegroundRole,
               ownership == Ownership::overridden ? QVariant(QColor(255, 206, 110)) : QVariant());
}

LibraryPanel::LibraryPanel(const Models& models)
    : models_(models),
      list_(make_table("library entries", {"Name", "Kind", "Defined in", "Library"})),
      revert_(make_button("Revert", "Remove this project's override and use the library's entry again",
                          [this] { revert(); })),
      move_(make_button("Move to Library",
                        "Move the selected entries into the library's file, to share them with every project that "
                        "includes the library",
                        [this] { move_to_library(); })),
      hint_(make_label("", "hint")) {
  QPushButton* menu = make_menu_button("Libraries", "Include a library, create a library, or stop including one",
                                       [this](QMenu& items) { fill_menu(items); });
  menu->setObjectName("library menu");
  revert_->setObjectName("revert entry");
  move_->setObjectName("move entry");
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  hint_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  lay_out_column(this, {make_row({menu, revert_, move_, hint_}), list_}, 1);
  connect(list_, &QTreeWidget::itemSelectionChanged, this, &LibraryPanel::show_buttons);
  connect(&models.document, &Document::settled, this, &LibraryPanel::refresh);
}

void LibraryPanel::fill_menu(QMenu& menu) {
  menu.addAction("Include…", [this] {
    for (const auto& file : ask_for_files(this, "Include a library", {FileKind::library}, false)) include(file);
  });
  menu.addAction("New…", [this] { create(); });
  menu.addSeparator();
  for (const std::filesystem::path& file : models_.document.shown().includes) {
    menu.addAction("Stop Including " + as_menu_text(path_to_utf8(file.filename())), [this, file] { leave_out(file); });
  }
}

void LibraryPanel::leave_out(const std::filesystem::path& file) {
  try_edit(models_.document, models_.messages, "Stop including library", [&](Project& project) {
    std::erase(project.includes, file);
    if (!project.libraries) return;
    auto others = std::make_shared<std::vector<Library>>(*project.libraries);
    std::erase_if(*others, [&](const Library& library) { return library.file == absolute_file(file); });
    // Refuse the edit if a category would lose its parent, because the command line could not open such a project.
    check_inheritance({.libraries = others, .tuning = project.tuning}, file);
  });
}

void LibraryPanel::include(const std::filesystem::path& file) {
  try {
    models_.document.edit("Include library", [&](Project& project) {
      Warnings said_later;
      if (std::ranges::count(project.includes, file) > 0) return;
      const Library library = load_library(file, said_later);
      project.includes.push_back(library.file);
      yield_starting_categories(project, library);
    });
  } catch (const Error& problem) {
    models_.messages.warn(problem.what());
  }
}

void LibraryPanel::create() {
  const auto file = ask_where_to_save(this, "New library",
                                      models_.document.file().parent_path() / fmt::format("game{}", library_extension),
                                      models_.document.guard(), OutputKind::library);
  if (!file) return;
  try {
    // An existing file is not overwritten, because other projects may depend on it.
    if (std::error_code absent; !std::filesystem::exists(*file, absent)) save_library({*file});
    include(absolute_file(*file));
  } catch (const Error& problem) {
    models_.messages.warn(problem.what());
  }
}

std::vector<LibraryPanel::Row> LibraryPanel::selected_rows() const {
  std::vector<Row> rows;
  for (QTreeWidgetItem* item : list_->selectedItems()) {
    const Row& row = rows_.at(list_->indexOfTopLevelItem(item));
    if (row.ownership != Ownership::shared) rows.push_back(row);
  }
  return rows;
}

void LibraryPanel::drop_own(const QString& step_name, const std::vector<Row>& rows) {
  models_.document.edit(step_name, [&](Project& project) {
    for (const Row& row : rows) {
      for_each_table([&](std::string_view kind, auto table) {
        if (kind == row.kind) (project.tuning.*table).erase(row.name);
      });
    }
  });
}

void LibraryPanel::revert() {
  std::vector<Row> rows = selected_rows();
  std::erase_if(rows, [](const Row& row) { return row.ownership != Ownership::overridden; });
  drop_own("Revert to library", rows);
}

void LibraryPanel::move_to_library() {
  if (models_.document.shows_other_design()) {
    Q_EMIT models_.document.refused();
    return;
  }
  const std::vector<Row> rows = selected_rows();
  const Project& project = models_.document.shown();
  const auto replaced = std::ranges::count(rows, Ownership::overridden, &Row::ownership);
  const QString warning = QString(
                              "This replaces %1 of the library's entries in every project that includes the library. "
                              "Undo cannot restore the replaced entries.")
                              .arg(replaced);
  if (replaced > 0 && ask(this, "Change the library?", warning, {"Replace", "Cancel"}, true) != 0) return;
  try {
    // Each library is read from disk again, so that other people's changes to it are kept.
    std::map<std::filesystem::path, Library> changed;
    Warnings known;
    for (const Row& row : rows) {
      const std::filesystem::path file = row.library.empty() ? absolute_file(project.includes.back()) : row.library;
      if (!changed.contains(file)) changed[file] = load_library(file, known);
      for_each_table([&](std::string_view kind, auto table) {
        if (kind == row.kind) (changed[file].tuning.*table)[row.name] = (project.tuning.*table).at(row.name);
      });
    }
    // Inheritance is checked without this project's own entries, because other projects that include the libraries do
    // not have those entries.
    Project bare{.libraries = project.libraries};
    for (const auto& [file, library] : changed) {
      bare.tuning = library.tuning;
      check_inheritance(bare, file);
      models_.document.guard().check(file, OutputKind::library);
    }
    for (const auto& [file, library] : changed) save_library(library);
  } catch (const Error& problem) {
    models_.messages.warn(fmt::format("The entries were not removed from the project. {}", problem.what()));
    return;
  }
  models_.document.reread_libraries();
  drop_own("Move to library", rows);
}

void LibraryPanel::refresh() {
  const Project& project = models_.document.shown();
  std::vector<Row> rows;
  for_each_table([&](std::string_view kind, auto table) {
    for (const std::string& name : names_in(all_entries(project, table))) {
      const Library* library = library_with(project, table, name);
      rows.push_back(
          {std::string(kind), name, ownership_of(project, table, name), library != nullptr ? library->file : ""});
    }
  });
  if (rows != rows_) {
    const QSignalBlocker quiet(list_);
    if (rows.size() != rows_.size()) list_->clearSelection();
    rows_ = std::move(rows);
    set_row_count(*list_, rows_.size());
    for (int index = 0; index < std::ssize(rows_); ++index) {
      QTreeWidgetItem* item = list_->topLevelItem(index);
      item->setText(0, to_qt(rows_[index].name));
      item->setText(1, to_qt(rows_[index].kind));
      show_ownership(*item, 2, rows_[index].ownership);
      item->setText(3, path_to_qt(rows_[index].library.filename()));
    }
  }
  QStringList files;
  for (const std::filesystem::path& file : project.includes) files.append(path_to_qt(file.filename()));
  hint_->setText(files.empty() ? "A library holds tuning that many levels share." : "Includes " + files.join(", "));
  show_buttons();
}

void LibraryPanel::show_buttons() {
  const std::vector<Row> rows = selected_rows();
  revert_->setEnabled(std::ranges::count(rows, Ownership::overridden, &Row::ownership) > 0);
  move_->setEnabled(!rows.empty() && !models_.document.shown().includes.empty());
}

}  // namespace earshot
