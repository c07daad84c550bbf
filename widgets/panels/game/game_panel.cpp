#include "widgets/panels/game/game_panel.h"

#include <fmt/format.h>

#include <QSettings>
#include <QUrl>

#include "core/runtime/link/earshot_link.h"
#include "widgets/controls/prompts.h"

namespace earshot {
namespace {

constexpr auto game_address_setting = "game/address";

}  // namespace

GamePanel::GamePanel(const Models& models)
    : models_(models),
      address_(new QLineEdit(QSettings().value(game_address_setting).toString())),
      secret_(new QLineEdit()),
      connect_(make_button("Connect", "Follow the running game, and send it every edit of the design",
                           [this] { toggle_connection(); })),
      record_(make_button("Record…", "Record the game's listener, emitters, doors and states as a capture",
                          [this] { toggle_recording(); })),
      connection_(make_label()),
      differences_(make_label()),
      send_design_(make_button(
          "Send Design", "Replace the game's design with the one that you hear, until the game loads the level again",
          [this] { models_.link.send_design(); })),
      send_bake_(make_button(
          "Send Bake", "Replace the game's bake and design with the project's, until the game loads the level again",
          [this] { models_.link.send_bake(); })),
      costs_(make_label("", "hint")) {
  address_->setPlaceholderText(QString("127.0.0.1:%1").arg(EARSHOT_LINK_PORT));
  address_->setToolTip("The game's host, and its port after a colon. Leave this empty for a game on this machine");
  secret_->setEchoMode(QLineEdit::Password);
  secret_->setToolTip("The secret that the game has set, if it has one. It is not saved");
  for (const auto& [widget, name] :
       std::initializer_list<std::pair<QWidget*, const char*>>{{address_, "game address"},
                                                               {secret_, "game secret"},
                                                               {connect_, "connect to game"},
                                                               {record_, "record capture"},
                                                               {connection_, "game connection"},
                                                               {differences_, "game differences"},
                                                               {send_design_, "send design"},
                                                               {send_bake_, "send bake"},
                                                               {costs_, "game costs"}}) {
    widget->setObjectName(name);
  }
  QFormLayout* form = make_form(this);
  form->addRow("Address", address_);
  form->addRow("Secret", secret_);
  form->addRow(make_row({connect_, record_}));
  form->addRow(connection_);
  form->addRow(differences_);
  form->addRow(make_row({send_design_, send_bake_}));
  form->addRow(costs_);
  // The game sends 30 frames a second, which is too often to read.
  refresh_timer_.setSingleShot(true);
  refresh_timer_.setInterval(std::chrono::milliseconds(200));
  connect(&refresh_timer_, &QTimer::timeout, this, &GamePanel::refresh);
  connect(&models.link, &LinkModel::changed, this, [this] {
    if (!refresh_timer_.isActive()) refresh_timer_.start();
  });
  connect(&models.link.client(), &LinkClient::state_changed, this, &GamePanel::refresh);
  refresh();
}

void GamePanel::toggle_connection() {
  if (models_.link.client().state() != LinkClient::State::closed) {
    models_.link.disconnect_from_game();
    return;
  }
  const QString typed = address_->text().trimmed();
  const QUrl url("//" + (typed.isEmpty() ? address_->placeholderText() : typed));
  if (!url.isValid() || url.host().isEmpty() || !url.path().isEmpty()) {
    Q_EMIT models_.messages.said("Enter the game's address as a host, or as a host and a port such as " +
                                 address_->placeholderText());
    return;
  }
  QSettings().setValue(game_address_setting, typed);
  models_.link.connect_to({url.host(), static_cast<uint16_t>(url.port(EARSHOT_LINK_PORT)), secret_->text()});
}

void GamePanel::toggle_recording() {
  if (models_.link.recorded_s()) {
    models_.link.stop_recording();
  } else if (const auto file =
                 ask_where_to_save(this, "Record a capture", models_.document.file().parent_path() / "session.capture",
                                   models_.document.guard())) {
    models_.link.start_recording(*file);
  }
  refresh();
}

QString GamePanel::describe_connection() const {
  const LinkClient& client = models_.link.client();
  if (client.state() == LinkClient::State::closed)
    return client.problem().isEmpty() ? "Start the game with its live link on, and press Connect." : client.problem();
  if (client.state() == LinkClient::State::waiting)
    return client.problem().isEmpty() ? "Waiting for the game…"
                                      : QString("Waiting for the game… (%1)").arg(client.problem());
  return to_qt(fmt::format("Connected to {}.", client.game_name().empty() ? "the game" : client.game_name()));
}

QString GamePanel::describe_differences() const {
  const LinkModel& link = models_.link;
  if (link.client().state() != LinkClient::State::connected) return {};
  if (!link.moment()) return "The game has not updated a scene with a listener yet.";
  if (!link.has_level()) return "The game has no level loaded.";
  if (const std::optional<int> percent = link.level_sender().bake_percent())
    return QString("Sending the bake: %1%").arg(*percent);
  if (!link.sends_edits())
    return "The game has another level, or another version of this one. Edits are not sent until you send the bake or "
           "the design.";
  const bool has_same_design = link.has_same_design() || link.level_sender().is_busy();
  if (link.has_same_bake())
    return has_same_design ? "The game has the project's bake and design."
                           : "The game has another design than the project.";
  return has_same_design ? "The game has another bake than the project."
                         : "The game has another bake and design than the project.";
}

void GamePanel::refresh() {
  const LinkModel& link = models_.link;
  const bool is_closed = link.client().state() == LinkClient::State::closed;
  address_->setEnabled(is_closed);
  secret_->setEnabled(is_closed);
  connect_->setText(is_closed ? "Connect" : "Disconnect");
  const std::optional<double> recorded_s = link.recorded_s();
  record_->setText(recorded_s ? QString("Stop Recording (%1 s)").arg(std::lround(*recorded_s)) : "Record…");
  record_->setEnabled(!is_closed);
  connection_->setText(describe_connection());
  differences_->setText(describe_differences());
  send_design_->setEnabled(link.has_level());
  send_bake_->setEnabled(link.has_level() && models_.baker.saved().has_value());
  const GameMoment* moment = link.moment().get();
  costs_->setText(
      moment == nullptr
          ? QString()
          : to_qt(fmt::format("The game's update takes {:.2f} ms for {}. Its decompressed bake data takes {:.1f} MB.",
                              moment->update_ms, counted(moment->sources.size(), "emitter"),
                              static_cast<double>(moment->cache_bytes) / 1e6)));
}

}  // namespace earshot
