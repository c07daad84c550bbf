#pragma once

#include "widgets/controls/entry_form.h"
#include "widgets/model/document/document.h"
#include "widgets/model/document/messages.h"
#include "widgets/model/sound/mix_model.h"
#include "widgets/model/sound/sound_bank_model.h"
#include "widgets/model/sound/voice_model.h"

namespace earshot {

/// Edits a cue's layers, their sound files and the cue's playback settings.
class CuesPanel : public QWidget {
 public:
  struct Models {
    Document& document;
    Messages& messages;
    const SoundBankModel& sounds;
    MixModel& mix;
    VoiceModel& voices;
  };

  explicit CuesPanel(const Models& models);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  /// Adds the dropped sound files to the selected layer.
  void dropEvent(QDropEvent* event) override;

 private:
  struct Place {
    size_t layer = 0;
    std::optional<size_t> file;
  };

  [[nodiscard]] const Cue* cue() const { return find_entry(models_.document.shown(), &Tuning::cues, name_); }
  [[nodiscard]] std::optional<Place> chosen() const;
  QWidget* make_head();
  void add_layer_rows();
  void add_cue_rows();
  void fill_add_menu(QMenu& menu);
  void add_files(const std::vector<std::filesystem::path>& files, std::optional<LayerRole> new_layer);
  void remove_chosen();
  void show_cue(const std::string& name);
  void show_layers();
  void refresh();

  Models models_;
  std::string name_;
  QWidget* details_ = new QWidget;
  EntryForm<Cue> form_;
  QTreeWidget* layers_;
  NameChoice* names_ = nullptr;

  QPushButton* remove_ = nullptr;
  QPushButton* play_ = nullptr;
};

}  // namespace earshot
