#include "core/project/project_file.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/project/json_field.h"

namespace earshot {
namespace fs = std::filesystem;
namespace {

class ProjectReader {
 public:
  ProjectReader(fs::path folder, Warnings& warnings) : folder_(std::move(folder)), warnings_(warnings) {}

  Project read(JsonField root) {
    check_format(root.at("format"));
    Project project;
    JsonField level = root.at("level");
    const JsonField meshes = level.at("meshes");
    for (const JsonField& mesh : meshes.items()) project.meshes.push_back(read_mesh(mesh));
    if (project.meshes.empty()) meshes.fail("a level needs at least one mesh");
    project.unknown_in_level = level.unknown_keys(warnings_);

    if (const auto materials = root.find("materials")) {
      for (const auto& [name, choice] : materials->members()) project.materials[name] = read_material(choice);
    }
    if (const auto bake = root.find("bake")) project.bake = read_bake_settings(*bake);
    if (const auto listeners = root.find("listeners")) {
      for (const JsonField& listener : listeners->items()) project.listeners.push_back(read_listener(listener));
    }
    if (const auto sources = root.find("sources")) {
      for (const JsonField& source : sources->items()) project.sources.push_back(read_source(source));
    }
    if (const auto bookmarks = root.find("bookmarks")) {
      for (const JsonField& bookmark : bookmarks->items()) project.bookmarks.push_back(read_bookmark(bookmark));
    }
    project.unknown = root.unknown_keys(warnings_);
    give_missing_ids(project);
    return project;
  }

 private:
  static void check_format(const JsonField& format) {
    if (!format.json().is_number()) format.fail_expecting("a format number");
    const auto version = format.json().get<double>();
    if (version > project_format_version) {
      format.fail(fmt::format("the project has format {}, from a newer Earshot; this one reads format {}", version,
                              project_format_version));
    }
    if (version != project_format_version) format.fail_expecting(std::to_string(project_format_version));
  }

  [[nodiscard]] fs::path read_file_name(const JsonField& field) const {
    std::string name = field.text();
    std::ranges::replace(name, '\\', '/');
    return name.empty() ? fs::path() : (folder_ / utf8_to_path(name)).lexically_normal();
  }

  static std::string text_or_empty(JsonField& object, const std::string& key) {
    const auto text = object.find(key);
    return text ? text->text() : std::string();
  }

  static float degrees_or_zero(JsonField& object, const std::string& key, float limit_deg = 3600) {
    const auto angle = object.find(key);
    return angle ? angle->number(-limit_deg, limit_deg) : 0;
  }

  static std::vector<Vec3> read_points(const JsonField& list) {
    std::vector<Vec3> points;
    for (const JsonField& point : list.items()) points.push_back(point.point());
    return points;
  }

  MeshReference read_mesh(JsonField object) {
    MeshReference mesh{read_file_name(object.at("path"))};
    if (mesh.file.empty()) object.at("path").fail_expecting("the name of a mesh file");
    if (const auto unit = object.find("unit_m")) mesh.unit_m = unit->number(min_unit_m, max_unit_m);
    if (const auto up = object.find("up")) mesh.up = up->one_of(up_axis_names);
    mesh.id = text_or_empty(object, "id");
    mesh.unknown = object.unknown_keys(warnings_);
    return mesh;
  }

  static MaterialChoice read_material(const JsonField& choice) {
    if (choice.json().is_string()) return choice.text();
    if (choice.json().is_number()) return choice.number(0, 1);
    OctaveAbsorption absorption{};
    if (!choice.json().is_array() || choice.json().size() != absorption.size()) {
      choice.fail_expecting("a library name, an absorption from 0 to 1, or six of those for 125 Hz to 4 kHz");
    }
    std::ranges::transform(choice.items(), absorption.begin(), [](const JsonField& item) { return item.number(0, 1); });
    return absorption;
  }

  BakeSettings read_bake_settings(JsonField object) {
    BakeSettings settings;
    if (const auto quality = object.find("quality")) settings.quality = quality->one_of(quality_names);
    if (const auto automatic = object.find("auto_probes")) settings.auto_probes = automatic->boolean();
    if (const auto spacing = object.find("probe_spacing_m")) settings.probe_spacing_m = spacing->number(1, 10);
    if (const auto pinned = object.find("pinned_probes")) settings.pinned_probes = read_points(*pinned);
    if (const auto octave = object.find("absorption_hz")) {
      if (std::ranges::none_of(octaves_hz, [&](int hz) { return octave->json() == hz; })) {
        octave->fail_expecting(fmt::format("one of {}", fmt::join(octaves_hz, ", ")));
      }
      settings.absorption_hz = octave->json().get<int>();
    }
    settings.unknown = object.unknown_keys(warnings_);
    return settings;
  }

  /// What listeners and sources share.
  template <typename Object>
  Object read_placed(JsonField& object) {
    Object placed{.name = text_or_empty(object, "name"), .id = text_or_empty(object, "id")};
    if (const auto path = object.find("path")) placed.path = read_path(*path);
    placed.position =
        placed.path && !object.find("position") ? placed.path->points.front() : object.at("position").point();
    return placed;
  }

  Listener read_listener(JsonField object) {
    auto listener = read_placed<Listener>(object);
    listener.yaw_deg = degrees_or_zero(object, "yaw_deg");
    listener.unknown = object.unknown_keys(warnings_);
    return listener;
  }

  Bookmark read_bookmark(JsonField object) {
    Bookmark bookmark{.name = text_or_empty(object, "name"),
                      .note = text_or_empty(object, "note"),
                      .camera = {object.at("camera").point(), degrees_or_zero(object, "camera_yaw_deg")},
                      .camera_pitch_deg = degrees_or_zero(object, "camera_pitch_deg", 90),
                      .listener = {object.at("listener").point(), degrees_or_zero(object, "listener_yaw_deg")},
                      .id = text_or_empty(object, "id")};
    if (const auto top_view = object.find("top_view")) bookmark.top_view = top_view->boolean();
    if (const auto distance = object.find("camera_distance_m")) {
      bookmark.camera_distance_m = distance->number(0.1F, max_coordinate_m);
    }
    bookmark.unknown = object.unknown_keys(warnings_);
    return bookmark;
  }

  Path read_path(JsonField object) {
    Path path{read_points(object.at("points"))};
    if (path.points.empty()) object.at("points").fail("a path needs at least one point");
    if (const auto speed = object.find("speed_m_s")) path.speed_m_s = speed->number(0, 1000);
    if (const auto closed = object.find("closed")) path.closed = closed->boolean();
    path.unknown = object.unknown_keys(warnings_);
    return path;
  }

  Source read_source(JsonField object) {
    auto source = read_placed<Source>(object);
    if (const auto follow = object.find("follow")) source.follow = follow->point();
    if (const auto sound = object.find("sound")) source.sound = read_file_name(*sound);
    source.category = text_or_empty(object, "category");
    if (const auto gain = object.find("gain_db")) source.gain_db = gain->number(-200, 60);
    if (const auto loop = object.find("loop")) source.loop = loop->boolean();
    source.unknown = object.unknown_keys(warnings_);
    return source;
  }

  fs::path folder_;
  Warnings& warnings_;
};

class ProjectWriter {
 public:
  explicit ProjectWriter(fs::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] Json write(const Project& project) const {
    Json materials = Json::object();
    for (const auto& [name, choice] : project.materials) materials[name] = write(choice);
    return with_unknown({{"format", project_format_version},
                         {"level", with_unknown({{"meshes", write_all(project.meshes)}}, project.unknown_in_level)},
                         {"materials", materials},
                         {"bake", write(project.bake)},
                         {"listeners", write_all(project.listeners)},
                         {"sources", write_all(project.sources)},
                         {"bookmarks", write_all(project.bookmarks)}},
                        project.unknown);
  }

 private:
  static Json with_unknown(Json object, const UnknownKeys& unknown) {
    if (!unknown.empty()) object.update(Json::parse(unknown));
    return object;
  }

  template <typename Item>
  [[nodiscard]] Json write_all(const std::vector<Item>& items) const {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(write(item));
    return list;
  }

  [[nodiscard]] std::string file_name(const fs::path& file) const {
    return path_to_utf8(file.lexically_proximate(folder_));
  }

  [[nodiscard]] Json write(const MeshReference& mesh) const {
    Json object{{"id", mesh.id}, {"path", file_name(mesh.file)}};
    if (mesh.unit_m) object["unit_m"] = to_json(*mesh.unit_m);
    if (mesh.up) object["up"] = up_axis_names.of(*mesh.up);
    return with_unknown(object, mesh.unknown);
  }

  static Json write(const MaterialChoice& choice) {
    if (const auto* name = std::get_if<std::string>(&choice)) return *name;
    if (const auto* absorption = std::get_if<float>(&choice)) return to_json(*absorption);
    return list_to_json(std::get<OctaveAbsorption>(choice));
  }

  static Json write(const BakeSettings& settings) {
    return with_unknown({{"quality", quality_names.of(settings.quality)},
                         {"auto_probes", settings.auto_probes},
                         {"probe_spacing_m", to_json(settings.probe_spacing_m)},
                         {"pinned_probes", list_to_json(settings.pinned_probes)},
                         {"absorption_hz", settings.absorption_hz}},
                        settings.unknown);
  }

  static Json write(const Listener& listener) {
    Json object{{"id", listener.id},
                {"name", listener.name},
                {"position", to_json(listener.position)},
                {"yaw_deg", to_json(listener.yaw_deg)}};
    if (listener.path) object["path"] = write(*listener.path);
    return with_unknown(object, listener.unknown);
  }

  static Json write(const Bookmark& bookmark) {
    return with_unknown({{"id", bookmark.id},
                         {"name", bookmark.name},
                         {"note", bookmark.note},
                         {"camera", to_json(bookmark.camera.position)},
                         {"camera_yaw_deg", to_json(bookmark.camera.yaw_deg)},
                         {"camera_pitch_deg", to_json(bookmark.camera_pitch_deg)},
                         {"camera_distance_m", to_json(bookmark.camera_distance_m)},
                         {"top_view", bookmark.top_view},
                         {"listener", to_json(bookmark.listener.position)},
                         {"listener_yaw_deg", to_json(bookmark.listener.yaw_deg)}},
                        bookmark.unknown);
  }

  static Json write(const Path& path) {
    return with_unknown(
        {{"points", list_to_json(path.points)}, {"speed_m_s", to_json(path.speed_m_s)}, {"closed", path.closed}},
        path.unknown);
  }

  [[nodiscard]] Json write(const Source& source) const {
    Json object{{"id", source.id}, {"name", source.name}, {"position", to_json(source.position)}};
    if (!source.sound.empty()) object["sound"] = file_name(source.sound);
    if (!source.category.empty()) object["category"] = source.category;
    object["gain_db"] = to_json(source.gain_db);
    object["loop"] = source.loop;
    if (source.path) object["path"] = write(*source.path);
    if (source.follow) object["follow"] = to_json(*source.follow);
    return with_unknown(object, source.unknown);
  }

  fs::path folder_;
};

}  // namespace

Project parse_project(std::string_view bytes, const fs::path& file, Warnings& warnings) {
  const Json root = parse_json(bytes, file);
  return ProjectReader(absolute_file(file).parent_path(), warnings).read(JsonField(root, file));
}

std::string format_project(const Project& project, const fs::path& file) {
  return format_json(ProjectWriter(absolute_file(file).parent_path()).write(project));
}

Project parse_loose_project(std::string_view bytes, const fs::path& name) {
  const Json root = parse_json(bytes, name);
  Warnings unknown_keys;
  return ProjectReader({}, unknown_keys).read(JsonField(root, name));
}

std::string format_loose_project(const Project& project) {
  return format_json(ProjectWriter({}).write(project));
}

Project load_project(const fs::path& file, Warnings& warnings) {
  return parse_project(read_file(file), file, warnings);
}

void save_project(const Project& project, const fs::path& file) {
  write_file(file, format_project(project, file));
}

fs::path absolute_file(const fs::path& file) {
  // Links in the folder are resolved, so that ".." means the same to us as to the system.
  const fs::path absolute = fs::absolute(file.empty() ? "." : file);
  std::error_code problem;
  const fs::path folder = fs::weakly_canonical(absolute.parent_path(), problem);
  return problem ? absolute : folder / absolute.filename();
}

fs::path bake_file_of(const fs::path& project_file) {
  fs::path file = project_file;
  if (file.extension() == ".bake") return file += ".bake";
  return file.replace_extension(".bake");
}

}  // namespace earshot
